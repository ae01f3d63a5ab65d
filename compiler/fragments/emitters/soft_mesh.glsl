/* rparticle fragment 1
{
  "kind": "emitter",
  "help": "Each birth is a model, with a point at each of its vertices and a spring along each of its edges.",
  "body": "mesh",
  "enables": ["HAS_SOLIDS"],
  "uses": ["in_body", "bodily", "sprung"],
  "properties": {
    "file": { "type": "model", "baked": true, "help": "The model, with its normals, texture coordinates and vertex colours." },
    "solid": {
      "type": "bool", "baked": true, "default": true, "help": "If it is closed, springs through its inside keep its shape. Otherwise it is a skin."
    }
  },
  "defaults": { "bend": 0.25 }
}
*/
