/* rparticle fragment 1
{
  "internal": true,
  "borrows": ["position", "rotation", "anchor", "size", "scale", "show"],
  "properties": { "terrain": { "type": "id", "default": "", "help": "It has that one's place and shape." } }
}
*/
#include "terrain_map.glsl"
