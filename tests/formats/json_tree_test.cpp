#include "formats/json/json_tree.h"
#include "tests/support/testing.h"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

using namespace chicane;
using namespace chicane::test;

namespace {

std::string faultOf(std::string_view text) {
    return errorOf(JsonTree().parse(text));
}

/// With a piece or two put in, taken out or swapped, so that most are broken somewhere.
std::string anyDamagedDocument() {
    std::string text = R"({"whole": [0, -0, 7, -12, 18446744073709551615, -9223372036854775808, 99999999999999999999],
        "real": [0.1, -0.0, 1e3, 2.5E-7, 5e-324, 1.7976931348623157e308, 0.30000000000000004], // A note.
        "texts": ["", "a text that is longer than two blocks of sixteen", "é😀", "\u00e9\ud83d\ude00\u0000\n\\"],
        /* Another. */ "rest": {"yes": true, "no": false, "none": null, "empty": [[], {}]}})";
    const auto pieces = rc::gen::element<std::string>("", "\"", "\\", ",", ":", "[", "]", "{", "}", "-", ".", "/", "*",
                                                      " ", "\n", "\t", "x", "\xE8", "\\udc00", "\\ud800");
    for (int left = *rc::gen::resize(100, rc::gen::inRange(0, 3)); left > 0; --left) {
        const std::size_t place = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
        text.replace(place, *rc::gen::element(0, 1), *pieces);
    }
    return text;
}

} // namespace

class JsonTreeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itReadsWhatAnotherParserReads() {
        int readWhole = 0;
        int refused = 0;
        QVERIFY(rc::check([&] {
            for (int round = 0; round < 30; ++round) {
                const std::string text = anyDamagedDocument();
                const auto theirs = nlohmann::json::parse(text, nullptr, false, true);
                JsonTree tree;
                const Result<> parsed = tree.parse(text);
                RC_ASSERT(parsed.has_value() == !theirs.is_discarded());
                if (parsed) {
                    RC_ASSERT(tree.root().editableCopy().dump() == theirs.dump());
                    ++readWhole;
                } else {
                    RC_ASSERT(parsed.error().message.starts_with("line "));
                    ++refused;
                }
            }
        }));
        QVERIFY(readWhole > 500 && refused > 500);
    }

    void aFaultNamesItsLineAndCause() {
        using namespace std::string_view_literals;
        VERIFY_CONTAINS(faultOf("{\n\"a\": 1\n\"b\": 2}"), "line 3: expected a comma or }, near: \"b\": 2}");
        VERIFY_CONTAINS(faultOf("[\"\\n\\n\",\n1 2]"), "line 2: expected a comma or ]");
        VERIFY_CONTAINS(faultOf("{'a': 1}"), "line 1: expected a key in double quotes");
        VERIFY_CONTAINS(faultOf("{\"a\": \"b,\n\"c\": 1}"), "line 1: a text lacks its closing quote");
        VERIFY_CONTAINS(faultOf("{\n\"a\": [1, 2"), "line 2: the file ends before its JSON does");
        VERIFY_CONTAINS(faultOf("[\n1.8e308]"), "line 2: the number is too big");
        VERIFY_CONTAINS(faultOf("{}\n{}"), "line 2: more follows the end");
        VERIFY_CONTAINS(faultOf("{}\0{}"sv), "line 1: more follows the end");
    }
};

CHICANE_TEST(formats_json_tree_test, JsonTreeTest, QCoreApplication)
#include "json_tree_test.moc"
