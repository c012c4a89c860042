"""Runs in the runtime at build time, with the whole library: finds what each part needs, and what can be imported."""

import importlib
import json
import sys
import warnings

HAVE_SIDE_EFFECTS = ("antigravity", "this")


def loaded_files() -> list[str]:
    """By specs, because a frozen module claims a __file__ that it was not read from."""
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    return sorted(
        {spec.origin for spec in specs if getattr(spec, "has_location", False) and spec and spec.origin}
    )


def can_import(name: str) -> bool:
    try:
        if name not in HAVE_SIDE_EFFECTS:
            importlib.import_module(name)
    except Exception:
        return False
    return True


def main() -> None:
    with open("/lib/survey.json", "rb") as file:  # noqa: PTH123 (pathlib would count as needed)
        question = json.load(file)
    warnings.simplefilter("ignore")
    needs = {}
    for role, modules in question["parts"].items():
        for name in modules:
            importlib.import_module(name)
        needs[role] = loaded_files()
    importable = {name for name in [*sys.builtin_module_names, *question["modules"]] if can_import(name)}
    importable.update(sys.modules)
    print(f"\n{json.dumps({'needs': needs, 'importable': sorted(importable)})}")


if __name__ == "__main__":
    main()
