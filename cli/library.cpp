// The commands that describe the node library.
#include "commands.h"
#include "document/reference.h"
#include "document/schema.h"
#include "effect_files.h"
#include "fragments/search.h"

namespace rparticle::cli {
namespace {

template <class Describe>
int write_description(const LibraryOptions& options, Describe describe) {
    Library library;
    Diagnostics diagnostics;
    FragmentSearch(library, {options.fragments.begin(), options.fragments.end()}, diagnostics).load_all();
    return report(diagnostics) && write_output(options.output, describe(library)) ? 0 : exit_failure;
}

}  // namespace

int schema(const LibraryOptions& options) {
    return write_description(options, [](const Library& library) { return write_json(make_schema(library)); });
}

int reference(const LibraryOptions& options) {
    return write_description(options, make_reference);
}

}  // namespace rparticle::cli
