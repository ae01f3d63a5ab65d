/* rparticle fragment 1
{
  "solver": "springs",
  "properties": {
    "mass": { "type": "float", "unit": "kg", "default": 1, "min": 1e-9, "help": "Of a whole body. Its points share it evenly." },
    "radius": {
      "type": "float", "unit": "m", "default": 0.01, "min": 0, "help": "How far its points keep from colliders and from other bodies."
    },
    "stiffness": {
      "type": "float", "unit": "N/m", "default": 1000, "min": 1e-6,
      "help": "Of each spring. Any is stable; past what the solver's substeps can carry, more makes no difference."
    },
    "damping": {
      "type": "float", "unit": "N s/m", "default": 0, "min": 0, "enables": "HAS_DAMPERS",
      "help": "How much each spring resists the speed at which its length changes."
    },
    "shear": {
      "type": "float", "default": 0.25, "min": 0, "max": 1,
      "help": "The springs across its cells, or through a solid mesh, have this share of the stiffness and strength."
    },
    "bend": {
      "type": "float", "default": 0.02, "min": 0, "max": 1, "help": "Likewise for those that skip a point, and so keep it from folding."
    },
    "yield_load": {
      "type": "float", "unit": "N", "default": "none", "min": 0, "words": { "none": 1e18 }, "enables": "YIELDS",
      "help": "A spring that is pulled or pushed harder gives way for good."
    },
    "break_load": {
      "type": "float", "unit": "N", "default": "none", "min": 0, "words": { "none": 1e18 }, "enables": "BREAKS_BY_LOAD",
      "help": "A spring that is pulled harder breaks."
    },
    "break_stretch": {
      "type": "float", "default": "none", "min": 0, "words": { "none": 1e18 }, "enables": "BREAKS_BY_STRETCH",
      "help": "So does one that grows by more than this share of its first length."
    },
    "shards": {
      "type": "integer", "baked": true, "default": 0, "min": 0, "max": 4096,
      "help": "Cuts it into so many regions, which are stronger within than between each other, so that it cracks along their borders."
    },
    "shard_strength": { "type": "float", "default": 10, "min": 1, "help": "How many times as much it takes to break a spring within one." },
    "sail": {
      "type": "float", "default": 0, "min": 0, "max": 1, "enables": "HAS_SAILS",
      "help": "The share of a drag field that acts only across its surface. Near 1, it billows and glides."
    },
    "held": {
      "type": "choice", "baked": true, "default": "none",
      "choices": ["none", "start", "ends", "left", "right", "top", "bottom", "top_corners", "corners", "rim"],
      "help": "Pins these points to the emitter: its first, its first and last, those of one side, or all round its XY outline."
    },
    "tethers": {
      "type": "bool", "default": false, "enables": "HAS_TETHERS",
      "help": "No point gets farther from the nearest held one than the body reaches. Then it does not sag, even with few substeps, but neither does it tear."
    },
    "pins": {
      "type": "list", "help": "More points that are pinned. A pin takes those that are nearest to its box.",
      "item": {
        "at": { "type": "vector", "unit": "m", "default": [0, 0, 0], "sampled": "instance", "help": "The middle of the box, on the body as it is made." },
        "size": { "type": "size", "unit": "m", "default": 0, "min": 0, "sampled": "instance", "help": "Its full extents." },
        "offset": {
          "type": "vector", "unit": "m", "default": [0, 0, 0], "sampled": "instance",
          "help": "Moves its points in the emitter's frame. With a parameter, the game drags them."
        },
        "release": {
          "type": "float", "unit": "s", "default": "never", "min": 0, "words": { "never": 1e18 }, "sampled": "instance",
          "help": "The body's age at which it lets go."
        }
      }
    }
  },
  "attributes": { "own_pin": { "type": "uint", "help": "0 if it is free, 1 if it is held, or two more than the index of its pin." } }
}
*/
#include "spring_body.glsl"

vec3 part_place(Self self, uint part) {
    return point_vec3(self.body, part, POINT_PLACE);
}

void form(Self self, inout Particle p, Birth at) {
    place_part(self, p, at);
    vec3 place = part_place(self, at.part);
    float spacing = shared_float(self.body + BODY_SPACING);
    p.own_pin = uint(point_word(self.body, at.part, POINT_ANCHOR) == at.part);
    if (pins_count == 0) return;
    for (int i = 0; i < pins_count; ++i) {
        pins_Item pin = pins_item(i, time_now());
        if (all(lessThan(abs(place - pin.at), 0.5 * pin.size + 0.501 * spacing))) p.own_pin = uint(i) + 2u;
    }
}

void hold(Self self, inout Particle p, inout Step step) {
    if (!is_mine(self, p)) return;
    p.mass *= self.mass / float(int(shared_words[self.body + BODY_POINTS]));
    p.radius += self.radius * p.body_scale;
    fabric = Fabric(self.stiffness * vec3(1.0, self.shear, self.bend), self.damping, self.yield_load, self.break_load,
                    self.break_stretch, self.shard_strength, self.sail, self.tethers && self.held != held_none);
    if (self.held == held_none && pins_count == 0) return;
    follow_teleport(self, p, step);
    vec3 offset = vec3(0.0);
    bool is_pinned = p.own_pin != 0u;
    if (pins_count > 0 && p.own_pin > 1u) {
        pins_Item pin = pins_item(int(p.own_pin) - 2, time_now());
        offset = pin.offset;
        is_pinned = p.age < pin.release;
    }
    if (is_pinned) pin_part(self, p, part_place(self, p.part) * self.scale + offset, step);
}
