"""Where the library and the workflow around it lie."""

from pathlib import Path

LIBRARY = Path(__file__).parent
# A wheel carries the workflow inside the library; in a checkout the library is inside the workflow.
ROOT = LIBRARY / "bundle" if (LIBRARY / "bundle").is_dir() else LIBRARY.parents[1]
