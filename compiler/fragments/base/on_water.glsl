/* rparticle fragment 1
{
  "internal": true,
  "borrows": ["position", "rotation", "anchor", "size", "level", "period", "wave_height", "sharpness", "variety"],
  "properties": { "water": { "type": "id", "default": "", "help": "It has that one's place and waves." } }
}
*/
#include "wave_map.glsl"
