# Run as a script: writes OUTPUT, a C++ file that holds FILES under their paths relative to BASE. It defines
# FUNCTION, which HEADER declares.
set(entries "")
foreach(path IN LISTS FILES)
    file(READ ${path} text)
    file(RELATIVE_PATH name ${BASE} ${path})
    string(REGEX REPLACE "^(\\.\\./)+" "" name ${name})
    string(APPEND entries "    {\"${name}\", R\"glsl(${text})glsl\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"

// These literals know their lengths. Counting them would pass Clang's limit for a constant expression.
using namespace std::string_view_literals;

static constexpr rparticle::EmbeddedFile files[] = {
${entries}};

std::span<const rparticle::EmbeddedFile> rparticle::${FUNCTION}() {
    return files;
}
")
