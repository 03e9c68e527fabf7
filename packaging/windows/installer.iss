; Inno Setup 6.3 or later. build.py gives Version, and Work, the folder that PyInstaller filled.
#define Name "Initiative Board"

[Setup]
AppId=org.initiative-board
AppName={#Name}
AppVersion={#Version}
AppPublisher=The {#Name} contributors
DefaultDirName={autopf}\{#Name}
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
SetupIconFile={#Work}\icon.ico
UninstallDisplayIcon={app}\initiative-gui.exe
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktopicon; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; An earlier version's libraries must not mix with this one's.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Work}\initiative-board\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\{#Name}"; Filename: "{app}\initiative-gui.exe"
Name: "{autodesktop}\{#Name}"; Filename: "{app}\initiative-gui.exe"; Tasks: desktopicon

[Registry]
Root: HKA; Subkey: "Software\Classes\.initiative"; ValueType: string; ValueData: "InitiativeBoard.Session"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\InitiativeBoard.Session"; ValueType: string; ValueData: "{#Name} session"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\InitiativeBoard.Session\DefaultIcon"; ValueType: string; ValueData: "{app}\initiative-gui.exe,0"
Root: HKA; Subkey: "Software\Classes\InitiativeBoard.Session\shell\open\command"; ValueType: string; ValueData: """{app}\initiative-gui.exe"" ""%1"""

[Run]
Filename: "{app}\initiative-gui.exe"; Description: "{cm:LaunchProgram,{#Name}}"; Flags: nowait postinstall skipifsilent
