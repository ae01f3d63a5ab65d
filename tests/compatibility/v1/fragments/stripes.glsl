/* rparticle fragment 1
{ "kind": "shading", "properties": { "count": { "type": "integer", "default": 3, "min": 1, "max": 20 } } }
*/
void shade(Self self, Particle p, inout Pixel pixel) {
    pixel.color.rgb *= 0.6 + 0.4 * cos(radians(360.0) * float(self.count) * pixel.uv.x);
}
