"""Both programs of a download run this, and are told apart by their names."""

import sys
from pathlib import Path

if Path(sys.executable).stem.lower() == "initiative":
    from initiative_gui.cli import main
else:
    from initiative_gui.app import main

sys.exit(main())
