"""Checks that the JSON Schema and the program accept and refuse the same scenes.

Usage: schema_test.py TOPPLE SOURCE_DIR
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from jsonschema import Draft202012Validator

# Each is a path into the scene that has every key, and a value that does not belong there.
FAULTS = [
    (("topple",), 2),
    (("gravity",), [0, -10]),
    (("world", "substeps"), 0),
    (("world", "preset"), "fast"),
    (("bodies", 1, "position"), [1, 2, 3]),
    (("bodies", 1, "angle"), "1"),
    (("bodies", 1, "shapes", 0, "radius"), 0),
    (("bodies", 1, "shapes", 0, "size"), [1, 1]),
    (("bodies", 1, "shapes", 1), {"type": "box"}),
    (("joints", 0, "axis"), [1, 0]),
    (("joints", 0, "motor"), {"speed": 1}),
    (("script", 0, "step"), 1.5),
    (("script", 0, "action"), "kick"),
    (("script", -3, "value"), True),
]


def main() -> None:
    program, source = sys.argv[1], Path(sys.argv[2])
    schema = json.loads((source / "docs/scene.schema.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)

    with tempfile.TemporaryDirectory() as folder:
        draft, written = Path(folder, "draft.json"), Path(folder, "written.json")

        def converts(scene: object) -> bool:
            return subprocess.run([program, "convert", str(scene), written], capture_output=True, check=False).returncode == 0

        for scene in ("car", "gears", "tile_map", source / "scenes/fuzz/seeds/scene/everything.json"):
            assert converts(scene), scene
            validator.validate(json.loads(written.read_text(encoding="utf-8")))

        everything = written.read_text(encoding="utf-8")
        for (*parents, key), value in FAULTS:
            holder = faulty = json.loads(everything)
            for parent in parents:
                holder = holder[parent]
            holder[key] = value
            draft.write_text(json.dumps(faulty), encoding="utf-8")
            assert not validator.is_valid(faulty), f"the schema accepts {key}: {value}"
            assert not converts(draft), f"the program accepts {key}: {value}"


if __name__ == "__main__":
    main()
