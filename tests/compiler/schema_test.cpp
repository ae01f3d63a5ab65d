#include "document/schema.h"

#include <gtest/gtest.h>

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "document/reference.h"
#include "support/effects.h"

namespace rparticle::test {
namespace {

bool fits_schema(const std::string& text) {
    using valijson::adapters::NlohmannJsonAdapter;
    const nlohmann::json written = nlohmann::json::parse(load(project_file("schemas/rparticle.schema.json")));
    const nlohmann::json document = nlohmann::json::parse(text, nullptr, true, true);
    valijson::Schema schema;
    valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(written), schema);
    return valijson::Validator().validate(schema, NlohmannJsonAdapter(document), nullptr);
}

TEST(Schema, the_file_is_current) {
    EXPECT_TRUE(load(project_file("schemas/rparticle.schema.json")) == write_json(make_schema(Library())))
        << "run: build/release/bin/rparticle schema -o schemas/rparticle.schema.json";
}

TEST(Reference, the_page_is_current) {
    EXPECT_TRUE(load(project_file("docs/nodes.md")) == make_reference(Library()))
        << "run: build/release/bin/rparticle reference -o docs/nodes.md";
}

TEST(Schema, takes_the_examples) {
    for (const std::string name : {"fountain", "sparks", "snow", "firework"})
        EXPECT_TRUE(fits_schema(load(project_file("examples/" + name + ".rparticle")))) << name;
    EXPECT_TRUE(fits_schema(fountain()));
}

TEST(Schema, refuses_what_the_compiler_does) {
    for (const Sketch& wrong :
         {Sketch{.emitter = "'spred': 1"}, Sketch{.emitter = "'type': 'omin'"}, Sketch{.emitter = "'rate': -1"},
          Sketch{.emitter = "'direction': [0, 1]"}, Sketch{.fields = {gravity + ", 'wind': [0, 0, 0]"}},
          Sketch{.system = "'size': {'min': 1}"}, Sketch{.system = "'render': {'blend': 'add'}"},
          Sketch{.top = "'rparticle': 2"}, Sketch{.emitter = "'type': 'mesh'"},
          Sketch{.emitter = "'trigger': {'on': 'death'}"}}) {
        EXPECT_FALSE(fits_schema(wrong)) << std::string(wrong);
        EXPECT_NE(diagnostics_of(wrong), "");
    }
}

}  // namespace
}  // namespace rparticle::test
