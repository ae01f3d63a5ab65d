/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Each birth is a rectangle of cloth, which stands in its XY plane and faces +Z.",
  "body": "sheet",
  "uses": ["in_body", "bodily", "sprung"],
  "properties": {
    "size": { "type": "area", "baked": true, "unit": "m", "default": 1, "min": 1e-6, "help": "Its width and height." },
    "columns": { "type": "integer", "baked": true, "default": 20, "min": 1, "max": 1024, "help": "Cells across it." },
    "rows": { "type": "integer", "baked": true, "default": 20, "min": 1, "max": 1024, "help": "Cells down it." },
    "unevenness": {
      "type": "float", "baked": true, "default": 0, "min": 0, "max": 1, "help": "Moves its points off their grid, so that it tears raggedly."
    }
  },
  "defaults": { "sail": 0.9 }
}
*/
