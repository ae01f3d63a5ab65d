/* rparticle fragment 1
{
  "kind": "collider",
  "help": "A terrain's ground. It pushes out whatever is below it, and ends at the terrain's edges.",
  "uses": ["on_terrain"]
}
*/
bool may_touch(Self self, Particle p, Path path) {
    return min(path.from.y, path.to.y) <= shared_float(self.terrain_map + 2u) * self.size.y + path.radius + 2.0 * path.skin;
}

bool sweep(Self self, Particle p, Path path, out Contact contact) {
    return sweep_height_map(self.terrain_map, self.size, path, contact);
}
