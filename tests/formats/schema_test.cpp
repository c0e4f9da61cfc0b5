#include "core/model/names.h"
#include "formats/io/files.h"
#include "tests/support/fixtures.h"

#include <nlohmann/json.hpp>

using namespace chicane;
using namespace chicane::test;

namespace {

using Schema = nlohmann::ordered_json;

Schema schemaOf(const auto& sample) {
    Schema schema{{"type", "object"}, {"required", Schema::array()}, {"properties", Schema::object()}};
    forEachKey(
        [&]<typename Value>(const Key& key, const Value& /*value*/) {
            Schema value{{"type", "string"}};
            if constexpr (std::is_same_v<Value, TileRef>) {
                schema["properties"]["set"] = value;
                schema["required"].push_back("set");
            } else if constexpr (std::is_same_v<Value, double>) {
                value = {{"type", "number"}, {"minimum", key.range.least}, {"maximum", key.range.most}};
            } else if constexpr (std::is_same_v<Value, Vec3>) {
                value = {{"$ref", "#/definitions/vector"}};
            } else if constexpr (std::is_same_v<Value, SideSwitches>) {
                const Schema side{{"type", "object"}, {"additionalProperties", {{"type", "boolean"}}}};
                value = {{"type", "object"}, {"properties", {{"left", side}, {"right", side}}}};
            } else if constexpr (std::is_enum_v<Value>) {
                value = {{"enum", namesOf(Value{})}};
            } else if constexpr (!std::is_same_v<Value, std::string>) {
                value = std::is_same_v<Value, bool> ? Schema{{"type", "boolean"}}
                                                    : Schema{{"type", "array"}, {"items", value}};
            }
            schema["properties"][std::string(key.name)] = value;
            if (key.need == Need::Required) {
                schema["required"].push_back(key.name);
            }
        },
        sample);
    return schema;
}

} // namespace

class SchemaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The schema's lists of objects are made from their descriptions. CHICANE_WRITE_SCHEMA=1 brings the file up to
    /// date.
    void theTrackSchemaFollowsTheDescriptions() {
        const QString path = CHICANE_SOURCE_DIR "/docs/schemas/track.schema.json";
        const Schema published = Schema::parse(must(readFile(path)).toStdString());
        Schema made = published;
        forEachTable([&]<typename Object>(ObjectTable<Object> Track::* /*table*/) {
            Schema item = schemaOf(Object{});
            item["allOf"] = Schema::array({{{"$ref", "#/definitions/object"}}});
            if constexpr (Chain<Object>) {
                Schema point = schemaOf(typename Object::Point{});
                point["properties"]["id"] = {{"type", "string"}};
                item["properties"]["points"] = {{"type", "array"}, {"items", point}};
            }
            made["properties"][std::string(Object::about.listKey)] = {{"type", "array"}, {"items", item}};
        });
        if (qEnvironmentVariableIsSet("CHICANE_WRITE_SCHEMA")) {
            must(writeFile(path, QByteArray::fromStdString(made.dump(2) + '\n')));
        }
        QCOMPARE(Schema::diff(published, made).dump(), "[]");
    }
};

CHICANE_TEST(formats_schema_test, SchemaTest, QCoreApplication)
#include "schema_test.moc"
