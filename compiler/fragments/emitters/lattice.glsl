/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Each birth is a solid block, such as one of jelly, in which every point has a spring to all those round it.",
  "body": "lattice",
  "enables": ["HAS_SOLIDS"],
  "uses": ["in_body", "bodily", "sprung"],
  "properties": {
    "size": { "type": "size", "baked": true, "unit": "m", "default": 0.5, "min": 1e-6, "help": "Its full extents." },
    "columns": { "type": "integer", "baked": true, "default": 4, "min": 1, "max": 256, "help": "Cells along X." },
    "rows": { "type": "integer", "baked": true, "default": 4, "min": 1, "max": 256, "help": "Cells along Y." },
    "layers": { "type": "integer", "baked": true, "default": 4, "min": 1, "max": 256, "help": "Cells along Z." },
    "roundness": { "type": "float", "baked": true, "default": 0, "min": 0, "max": 1, "help": "Rounds its corners off. At 1 it is a ball." },
    "unevenness": {
      "type": "float", "baked": true, "default": 0, "min": 0, "max": 1, "help": "Moves its points off their grid, so that it cracks raggedly."
    }
  },
  "defaults": { "stiffness": 20, "damping": 0.02, "shear": 1 }
}
*/
