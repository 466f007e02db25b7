"""The wheel, which is all that an installed program has."""

import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.helpers import ROOT


def test_the_wheel_holds_every_module_template_style_and_script(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    files = [path for path in (ROOT / "schweizer").rglob("[!.]*") if path.is_file()]
    sources = [path for path in files if "__pycache__" not in path.parts]
    assert {".py", ".html", ".css", ".js", ".svg", ".typed"} <= {path.suffix for path in sources}
    assert packed == {path.relative_to(ROOT).as_posix() for path in sources}
