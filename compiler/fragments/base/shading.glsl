/* rparticle fragment 1
{ "kind": "shading", "needs": ["shade"] }
*/
