/* rparticle fragment 1
{
  "solver": "rigid",
  "properties": {
    "pieces": {
      "type": "list", "baked": true, "default": [{ "name": "piece" }], "help": "Its rigid pieces, as they are made.",
      "item": {
        "name": { "type": "name", "default": "", "help": "What joints call it." },
        "shape": { "type": "choice", "choices": ["box", "sphere", "capsule"], "default": "box", "enables": "RIG_HAS", "help": "A capsule lies along its own Y axis." },
        "size": {
          "type": "size", "unit": "m", "default": 0.25, "min": 1e-4,
          "help": "Its full extents. The first is a sphere's or a capsule's width, and the second a capsule's whole height."
        },
        "position": { "type": "vector", "unit": "m", "default": [0, 0, 0], "help": "In the emitter's frame." },
        "rotation": { "type": "vector", "unit": "degrees", "default": [0, 0, 0], "help": "About the emitter's X, then Y, then Z axis." },
        "mass": { "type": "float", "unit": "kg", "default": 1, "min": 1e-6, "help": "The system's multiplies it." },
        "color": { "type": "color", "default": [1, 1, 1, 1], "min": 0, "help": "Multiplies the system's." },
        "pinned": { "type": "bool", "default": false, "enables": "HAS_PINNED_PIECES", "help": "It moves only with the emitter." }
      }
    },
    "joints": {
      "type": "list", "baked": true, "help": "Each holds two pieces together, and lets them pass through each other until it breaks.",
      "item": {
        "kind": {
          "type": "choice", "choices": ["ball", "hinge", "fixed"], "default": "ball", "enables": "JOINED_BY",
          "help": "It turns every way, about its axis alone, or not at all."
        },
        "piece": { "type": "name", "default": "", "help": "The one whose angles are measured." },
        "to": { "type": "name", "default": "", "help": "The one that they are measured from." },
        "position": { "type": "vector", "unit": "m", "default": [0, 0, 0], "help": "Of its pivot, in the emitter's frame." },
        "axis": { "type": "direction", "default": [0, 1, 0], "help": "A hinge's pin, or the middle of a ball joint's cone." },
        "min_angle": {
          "type": "float", "unit": "degrees", "default": -180, "min": -180, "max": 180,
          "help": "How far the piece can turn about the axis from how it is made. Anticlockwise is positive, seen from the axis's tip."
        },
        "max_angle": { "type": "float", "unit": "degrees", "default": 180, "min": -180, "max": 180, "help": "The other end of that range." },
        "swing": { "type": "float", "unit": "degrees", "default": 180, "min": 0, "max": 180, "help": "The half-angle of a ball joint's cone." },
        "friction": { "type": "float", "unit": "N m", "default": 0, "min": 0, "help": "The torque that it takes to turn it." },
        "break_load": {
          "type": "float", "unit": "N", "default": "none", "min": 0, "words": { "none": 1e18 }, "enables": "JOINTS_BREAK_BY_LOAD",
          "help": "A greater force breaks it."
        },
        "break_torque": {
          "type": "float", "unit": "N m", "default": "none", "min": 0, "words": { "none": 1e18 }, "enables": "JOINTS_BREAK_BY_TORQUE",
          "help": "So does a greater torque."
        }
      }
    }
  }
}
*/

void hold(Self self, inout Particle p, inout Step step) {
    if (is_mine(self, p)) hold_piece(self, p, step);
}
