; NSIS 3.08 or later. It installs for one user, so it needs no administrator.
; build.py defines VERSION, ICON, PANEL, OUTPUT, and FOLDER, which PyInstaller filled.

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define NAME "Initiative Board"
!define PROGRAM "$INSTDIR\initiative-gui.exe"
!define SUFFIX_KEY "Software\Classes\.initiative"
!define FILE_TYPE "InitiativeBoard.Session"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define INSTALLED_APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\org.initiative-board"

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you, in place of any other version. \
    Your sessions, backups and settings stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
; The finish page's second tick box is meant for a readme, but can run any function.
!define MUI_FINISHPAGE_SHOWREADME
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Put a shortcut on the desktop"
!define MUI_FINISHPAGE_SHOWREADME_FUNCTION AddDesktopShortcut
!define MUI_FINISHPAGE_SHOWREADME_NOTCHECKED
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your sessions, backups and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing, and would be left half removed.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${NAME} is open. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Each part is named, since the GM may have saved a session in the program's folder.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "$INSTDIR\initiative.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\Licences"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\initiative.exe"
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
    ${IfNot} ${RunningX64}
    ${OrIfNot} ${AtLeastBuild} 17763
        MessageBox MB_ICONSTOP "${NAME} needs 64-bit Windows 10 (version 1809) or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function AddDesktopShortcut
    CreateShortcut "$DESKTOP\${NAME}.lnk" "${PROGRAM}"
FunctionEnd

Section Install
    !insertmacro RemoveProgram ; another version's libraries must not mix with this one's
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${SUFFIX_KEY}" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${FILE_TYPE_KEY}" "" "${NAME} session"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${INSTALLED_APPS_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${INSTALLED_APPS_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${INSTALLED_APPS_KEY}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${INSTALLED_APPS_KEY}" Publisher "The ${NAME} contributors"
    WriteRegStr HKCU "${INSTALLED_APPS_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${INSTALLED_APPS_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${INSTALLED_APPS_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${INSTALLED_APPS_KEY}" NoModify 1
    WriteRegDWORD HKCU "${INSTALLED_APPS_KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${INSTALLED_APPS_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    Delete "$DESKTOP\${NAME}.lnk"

    ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
    ${If} $0 == "${FILE_TYPE}" ; another program may have taken the suffix since
        DeleteRegKey HKCU "${SUFFIX_KEY}"
    ${EndIf}
    DeleteRegKey HKCU "${FILE_TYPE_KEY}"
    !insertmacro AnnounceFileTypes
    DeleteRegKey HKCU "${INSTALLED_APPS_KEY}"
SectionEnd
