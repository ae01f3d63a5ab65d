/* rparticle fragment 1
{ "kind": "handler" }
*/
