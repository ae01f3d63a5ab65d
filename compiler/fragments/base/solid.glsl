/* rparticle fragment 1
{
  "properties": {
    "surface": { "type": "bool", "default": false, "help": "Covers its whole surface evenly, rather than filling it." }
  }
}
*/
