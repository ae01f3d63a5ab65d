/* rparticle fragment 1
{ "kind": "condition", "needs": ["holds"] }
*/
