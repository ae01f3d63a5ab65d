/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Each birth is a line of points and springs, which starts out along a curve.",
  "body": "rope",
  "uses": ["in_body", "bodily", "sprung"],
  "properties": {
    "points": { "type": "curve", "baked": true, "unit": "m", "default": [[0, 0, 0], [1, 0, 0]], "help": "The curve's control points." },
    "degree": { "type": "integer", "baked": true, "default": 3, "min": 1, "max": 7, "help": "1 joins them by straight lines." },
    "segments": { "type": "integer", "baked": true, "default": 24, "min": 1, "max": 65535, "help": "Its springs, which are of one length." }
  },
  "defaults": { "held": "start", "bend": 0 }
}
*/
