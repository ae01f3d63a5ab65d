// The one image that a step can read. rpfx/game_inputs.h says the same in C++.
layout(set = 1, binding = 7) uniform sampler2D game_depth_image;
