/* rparticle fragment 1
{
  "attributes": {
    "maker": { "type": "uint", "help": "One more than the index of the emitter whose body it is part of, or 0." },
    "body_table": { "type": "uint", "help": "The address of that body's table." },
    "body_scale": { "type": "float", "help": "What the table's lengths are multiplied by." },
    "body_lifetime": { "type": "float", "help": "Seconds, which are the same for all of a body." },
    "part": { "type": "uint", "help": "Which of its body's points or pieces it is." },
    "turn": { "type": "vec4", "help": "How it is turned, as a quaternion." },
    "broken": { "type": "uint", "help": "A bit for each of its springs or joints that has broken." },
    "gone": { "type": "uint", "help": "1 if it has been killed, and only keeps its place in its body." }
  }
}
*/
