"""Run inside GIMP: writes what its procedure database says of our procedures to database.json."""
import json
from pathlib import Path

from support import Gimp

TYPES = {"gint": "integer", "gdouble": "number", "gboolean": "boolean", "gchararray": "string",
         "GeglColor": "colour", "GFile": "file", "GimpImage": "image", "GimpLayer": "layer",
         "GimpPath": "path", "GimpCoreObjectArray": "vector of layers", "GimpRunMode": "run mode"}


def describe(spec):
    """In the manual's words. A choice's `values` are its names, and a number's are its bounds.

    The database loses the defaults of colours.
    """
    kind, default, values = TYPES[spec.value_type.name], None, None
    if kind in ("integer", "number"):
        values = [spec.minimum, spec.maximum]
    if kind in ("integer", "number", "boolean", "string"):
        default = spec.get_default_value()
    if kind == "string" and "Choice" in spec.__gtype__.name:
        kind, values = "choice", Gimp.param_spec_choice_get_choice(spec).list_nicks()
    return {"name": spec.name, "type": kind, "default": default, "values": values}


def main():
    database, procedures = Gimp.get_pdb(), {}
    for name in database.query_procedures("inbetween", *7 * [".*"]):
        procedure = database.lookup_procedure(name)
        procedures[name] = {"arguments": [describe(spec) for spec in procedure.get_arguments()],
                            "returns": [describe(spec) for spec in procedure.get_return_values()]}
    Path("database.json").write_text(json.dumps(procedures))
