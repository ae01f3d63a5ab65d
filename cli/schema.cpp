#include "document/schema.h"

#include "commands.h"
#include "effect_files.h"

namespace rparticle::cli {

int schema(const std::string& output) {
    return write_output(output, write_json(make_schema(Library()))) ? 0 : exit_failure;
}

}  // namespace rparticle::cli
