#include "particles.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Renderer {
    rp_renderer_info info;
    GLuint program;
} Renderer;

typedef struct Texture {
    GLenum target;
    GLuint name;
} Texture;

typedef struct Effect {
    rp_asset asset;
    GLuint words;
    Renderer* renderers;
    Texture* textures;
    struct Effect* next;
} Effect;

struct Particles {
    rp_context* context;
    rp_stream_form form;
    Effect* effects;
    GLuint vertex_array, attributes, frame_words, view_constants, draw_constants;
    GLuint samplers[RP_MAX_RENDERER_TEXTURES];
};

void fail(const char* what, const char* why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

void check(rp_context* context, rp_result result) {
    if (result != RP_OK) fail("rparticle", rp_context_error(context));
}

static void* allocate(size_t count, size_t size) {
    void* memory = calloc(count + 1, size);
    if (!memory) fail("calloc", "out of memory");
    return memory;
}

static char* read_file(const char* path, size_t* size) {
    FILE* file = fopen(path, "rb");
    const long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length < 0 || fseek(file, 0, SEEK_SET) != 0) fail(path, "cannot read it");
    char* bytes = allocate((size_t)length, 1);
    *size = fread(bytes, 1, (size_t)length, file);
    fclose(file);
    return bytes;
}

/* Words are a storage buffer or a texture, as the form says. */

static GLuint create_words(rp_stream_form form) {
    GLuint name = 0;
    (form == RP_STREAMS_BUFFERS ? glGenBuffers : glGenTextures)(1, &name);
    return name;
}

static void bind_words(rp_stream_form form, rp_slot slot, GLuint name) {
    if (form == RP_STREAMS_BUFFERS) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, name);
    } else {
        glActiveTexture(GL_TEXTURE0 + slot);
        glBindTexture(GL_TEXTURE_2D, name);
    }
}

static void upload_words(rp_stream_form form, rp_slot slot, GLuint name, rp_words words) {
    const GLsizei rows = (GLsizei)(words.count / RP_WORDS_PER_ROW), rest = (GLsizei)(words.count % RP_WORDS_PER_ROW);
    bind_words(form, slot, name);
    if (form == RP_STREAMS_BUFFERS) {
        glBufferData(GL_SHADER_STORAGE_BUFFER, 4 * (GLsizeiptr)words.count, words.data, GL_DYNAMIC_DRAW);
    } else if (words.count > 0) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32UI, RP_WORDS_PER_ROW, rows + 1, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, RP_WORDS_PER_ROW, rows, GL_RED_INTEGER, GL_UNSIGNED_INT, words.data);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest, 1, GL_RED_INTEGER, GL_UNSIGNED_INT,
                        words.data + words.count - rest);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
}

/* Once for each asset */

static GLuint build_program(const char* name, uint32_t renderer, rp_stream_form form) {
    const GLuint program = glCreateProgram();
    char path[4096], log[4096];
    GLint works = 0;
    for (int is_vertex = 0; is_vertex < 2; ++is_vertex) {
        snprintf(path, sizeof path, "%s.shaders/renderer_%u.%s.%s.essl", name, renderer,
                 form == RP_STREAMS_BUFFERS ? "buffers" : "attributes", is_vertex ? "vert" : "frag");
        size_t size = 0;
        char* text = read_file(path, &size);
        const GLuint shader = glCreateShader(is_vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, (const GLchar* const*)&text, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &works);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        if (!works) fail(path, log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
        free(text);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &works);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!works) fail(path, log);
    return program;
}

static Texture upload_texture(const rp_texture_info* info) {
    static const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP};
    static const GLint formats[] = {GL_SRGB8_ALPHA8, GL_RGBA8, GL_RGBA16F};
    const GLenum type = info->format == RP_FORMAT_FLOAT16 ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE;
    const GLint format = formats[info->format];
    Texture texture = {targets[info->shape], 0};
    glGenTextures(1, &texture.name);
    glBindTexture(texture.target, texture.name);
    for (GLint i = 0; i < (GLint)info->level_count; ++i) {
        const rp_texture_level level = info->levels[i];
        const GLsizei width = (GLsizei)level.width, height = (GLsizei)level.height, layers = (GLsizei)info->layer_count;
        if (info->shape == RP_TEXTURE_2D_ARRAY) {
            glTexImage3D(texture.target, i, format, width, height, layers, 0, GL_RGBA, type, level.texels);
            continue;
        }
        for (GLsizei face = 0; face < layers; ++face) {
            glTexImage2D(info->shape == RP_TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D, i,
                         format, width, height, 0, GL_RGBA, type,
                         (const char*)level.texels + (size_t)face * level.layer_bytes);
        }
    }
    return texture;
}

rp_asset particles_load(Particles* particles, const char* name) {
    rp_context* context = particles->context;
    Effect* effect = allocate(1, sizeof *effect);
    effect->next = particles->effects;
    particles->effects = effect;

    char path[4096];
    snprintf(path, sizeof path, "%s.rpfx", name);
    size_t size = 0;
    char* bytes = read_file(path, &size);
    check(context, rp_asset_load(context, bytes, size, &effect->asset));
    free(bytes);

    rp_drawing_info drawing = {.struct_size = sizeof drawing};
    check(context, rp_asset_get_drawing(context, effect->asset, &drawing));
    effect->words = create_words(particles->form);
    upload_words(particles->form, RP_SLOT_ASSET_WORDS, effect->words, drawing.words);
    effect->textures = allocate(drawing.texture_count, sizeof(Texture));
    for (uint32_t i = 0; i < drawing.texture_count; ++i) {
        rp_texture_info texture = {.struct_size = sizeof texture};
        check(context, rp_asset_get_texture(context, effect->asset, i, &texture));
        effect->textures[i] = upload_texture(&texture);
    }
    effect->renderers = allocate(drawing.renderer_count, sizeof(Renderer));
    for (uint32_t i = 0; i < drawing.renderer_count; ++i) {
        effect->renderers[i].info.struct_size = sizeof(rp_renderer_info);
        check(context, rp_asset_get_renderer(context, effect->asset, i, &effect->renderers[i].info));
        effect->renderers[i].program = build_program(name, i, particles->form);
    }
    return effect->asset;
}

/* Each frame */

static void set_state(const Particles* particles, const Effect* effect, const rp_renderer_info* info) {
    static const GLenum factors[] = {GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_DST_COLOR};
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    glBlendFuncSeparate(factors[info->blend.source_color], factors[info->blend.target_color],
                        factors[info->blend.source_alpha], factors[info->blend.target_alpha]);
    glDepthMask(info->phase == RP_PHASE_OPAQUE);
    (info->cull == RP_CULL_NONE ? glDisable : glEnable)(GL_CULL_FACE);
    glCullFace(info->cull == RP_CULL_FRONT ? GL_FRONT : GL_BACK);
    for (uint32_t i = 0; i < info->texture_count; ++i) {
        const Texture texture = effect->textures[info->textures[i].texture];
        glActiveTexture(GL_TEXTURE0 + RP_SLOT_TEXTURES + i);
        glBindTexture(texture.target, texture.name);
        glBindSampler(RP_SLOT_TEXTURES + i, particles->samplers[i]);
        glSamplerParameteri(particles->samplers[i], GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(particles->samplers[i], GL_TEXTURE_WRAP_S, wraps[info->textures[i].wrap_u]);
        glSamplerParameteri(particles->samplers[i], GL_TEXTURE_WRAP_T, wraps[info->textures[i].wrap_v]);
    }
}

static void draw_one(const Particles* particles, const rp_draw* draw) {
    const Effect* effect = particles->effects;
    while (effect->asset.id != draw->asset.id) effect = effect->next;
    const Renderer* renderer = &effect->renderers[draw->renderer];
    glUseProgram(renderer->program);
    set_state(particles, effect, &renderer->info);
    bind_words(particles->form, RP_SLOT_ASSET_WORDS, effect->words);
    glBindBufferBase(GL_UNIFORM_BUFFER, RP_SLOT_DRAW_CONSTANTS, particles->draw_constants);
    glBufferData(GL_UNIFORM_BUFFER, sizeof draw->constants, draw->constants, GL_STREAM_DRAW);

    const GLuint count = particles->form == RP_STREAMS_ATTRIBUTES ? renderer->info.attribute_count : 0;
    glBindVertexBuffer(0, particles->attributes, draw->attribute_offset_bytes, (GLsizei)(16 * count));
    for (GLuint i = 0; i < RP_MAX_STREAM_ATTRIBUTES; ++i)
        (i < count ? glEnableVertexAttribArray : glDisableVertexAttribArray)(i);
    glDrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)draw->vertex_count, (GLsizei)draw->instance_count);
}

/* What is soft needs the depth of all that is opaque, and what refracts the colour of all the rest. */
static void copy_scene(const Targets* targets, const rp_viewport* port) {
    const GLint right = (GLint)(port->x + port->width), top = (GLint)(port->y + port->height);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->copy);
    glBlitFramebuffer(0, 0, right, top, 0, 0, right, top, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->scene);
    glActiveTexture(GL_TEXTURE0 + RP_SLOT_SCENE_DEPTH);
    glBindTexture(GL_TEXTURE_2D, targets->copied_depth);
    glActiveTexture(GL_TEXTURE0 + RP_SLOT_SCENE_COLOR);
    glBindTexture(GL_TEXTURE_2D, targets->copied_color);
}

void particles_draw(Particles* particles, const rp_view* view, const Targets* targets) {
    rp_context* context = particles->context;
    rp_streams streams = {.struct_size = sizeof streams};
    rp_view_info info = {.struct_size = sizeof info};
    check(context, rp_draws_prepare(context, particles->form, view, 1, &streams));
    check(context, rp_draws_get_view(context, 0, &info));

    upload_words(particles->form, RP_SLOT_FRAME_WORDS, particles->frame_words, streams.words);
    glBindBuffer(GL_ARRAY_BUFFER, particles->attributes);
    glBufferData(GL_ARRAY_BUFFER, 4 * (GLsizeiptr)streams.attributes.count, streams.attributes.data, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, RP_SLOT_VIEW_CONSTANTS, particles->view_constants);
    glBufferData(GL_UNIFORM_BUFFER, 4 * (GLsizeiptr)info.constants.count, info.constants.data, GL_STREAM_DRAW);

    glBindFramebuffer(GL_FRAMEBUFFER, targets->scene);
    glBindVertexArray(particles->vertex_array);
    glEnable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(info.depth_is_reversed ? GL_GEQUAL : GL_LEQUAL);
    glFrontFace(info.front_is_clockwise ? GL_CW : GL_CCW);
    rp_phase phase = RP_PHASE_OPAQUE;
    for (uint32_t i = 0; i < info.draw_count; ++i) {
        rp_draw draw = {.struct_size = sizeof draw};
        check(context, rp_draws_get(context, 0, i, &draw));
        if (draw.phase != phase) copy_scene(targets, &view->viewport);
        phase = draw.phase;
        draw_one(particles, &draw);
    }
    glDepthMask(GL_TRUE);
}

Particles* particles_create(rp_context* context, rp_stream_form form) {
    Particles* particles = allocate(1, sizeof *particles);
    particles->context = context;
    particles->form = form;
    particles->frame_words = create_words(form);
    glGenBuffers(1, &particles->attributes);
    glGenBuffers(1, &particles->view_constants);
    glGenBuffers(1, &particles->draw_constants);
    glGenSamplers(RP_MAX_RENDERER_TEXTURES, particles->samplers);
    glGenVertexArrays(1, &particles->vertex_array);
    glBindVertexArray(particles->vertex_array);
    glVertexBindingDivisor(0, 1);
    for (GLuint i = 0; i < RP_MAX_STREAM_ATTRIBUTES; ++i) {
        glVertexAttribIFormat(i, 4, GL_UNSIGNED_INT, 16 * i);
        glVertexAttribBinding(i, 0);
    }
    return particles;
}

/* OpenGL's objects go with its context. */
void particles_destroy(Particles* particles) {
    for (Effect *effect = particles->effects, *next = NULL; effect; effect = next) {
        next = effect->next;
        free(effect->renderers);
        free(effect->textures);
        free(effect);
    }
    free(particles);
}
