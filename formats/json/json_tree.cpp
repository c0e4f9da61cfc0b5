#include "formats/json/json_tree.h"

#include "formats/json/syntax_fault.h"

// Scans texts sixteen bytes at a time.
#ifdef __SSE2__
#define RAPIDJSON_SSE2
#endif
#include <rapidjson/reader.h>

#include <QByteArrayView>

#include <algorithm>
#include <charconv>

namespace chicane {
namespace {

/// Takes RapidJSON's events, whose names are that library's.
class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
public:
    /// In a plain document, no text can be faulty.
    TreeBuilder(std::pmr::memory_resource& items, const JsonTally& tally, bool isPlain)
        : m_items(&items), m_tally(tally), m_isPlain(isPlain) {}

    /// Why it stopped the parse: with its path, or as a cause whose line is yet to be found.
    std::string fault;
    std::optional<rapidjson::ParseErrorCode> cause;

    const JsonValue& root() const { return m_pending.front(); }

    bool Null() { return add(nullptr); }
    bool Bool(bool value) { return add(value); }
    bool StartObject() { return open(true); }
    bool StartArray() { return open(false); }

    /// The library's own conversion is not exact.
    bool RawNumber(const char* start, rapidjson::SizeType length, bool /*isTransient*/) {
        const auto readAs = [&](auto& number) {
            const auto [stop, error] = std::from_chars(start, start + length, number);
            return error == std::errc{} && stop == start + length;
        };
        if (std::uint64_t natural = 0; readAs(natural)) {
            return add(natural);
        }
        if (std::int64_t negative = 0; readAs(negative)) {
            return add(negative);
        }
        if (double real = 0; readAs(real)) {
            return add(real);
        }
        cause = rapidjson::kParseErrorNumberTooBig;
        return false;
    }

    /// Keys come here too.
    bool String(const char* start, rapidjson::SizeType length, bool /*isTransient*/) {
        if (!m_isPlain && !QByteArrayView(start, length).isValidUtf8()) {
            cause = rapidjson::kParseErrorStringInvalidEncoding;
            return false;
        }
        return add(std::string_view(start, length));
    }

    bool EndArray(rapidjson::SizeType count) {
        auto* items = m_items.allocate_object<JsonValue>(count);
        std::uninitialized_copy(m_pending.end() - count, m_pending.end(), items);
        return close(JsonValue::List(items, count));
    }

    bool EndObject(rapidjson::SizeType count) {
        const std::span members(m_items.allocate_object<JsonMember>(count), count);
        std::size_t next = m_open.back().firstPending;
        for (JsonMember& member : members) {
            std::construct_at(&member, JsonMember{keyAt(next), m_pending[next + 1]});
            next += 2;
        }
        std::ranges::sort(members, {}, &JsonMember::key);
        if (const auto twice = std::ranges::adjacent_find(members, {}, &JsonMember::key); twice != members.end()) {
            fault = fmt::format("{}the key \"{}\" stands twice in one object", placeOf(m_open.size() - 1), twice->key);
            return false;
        }
        return close(JsonValue::Object(members));
    }

private:
    /// A list or an object whose end is yet to come.
    struct Open {
        std::size_t firstPending;
        bool isObject;
        bool isTallied;
    };

    std::string_view keyAt(std::size_t index) const { return std::get<std::string_view>(m_pending[index].content); }

    /// The path this many steps towards the value being read, as "ramps[2]: ".
    std::string placeOf(std::size_t steps) const {
        std::string path;
        for (std::size_t depth = 0; depth < steps; ++depth) {
            const std::size_t end = depth + 1 < m_open.size() ? m_open[depth + 1].firstPending : m_pending.size();
            path += m_open[depth].isObject ? fmt::format("{}{}", path.empty() ? "" : ".", keyAt(end - 1))
                                           : fmt::format("[{}]", end - m_open[depth].firstPending);
        }
        return path.empty() ? path : path + ": ";
    }

    template <typename Content>
    [[gnu::flatten]] bool add(Content content) {
        if (!m_open.empty() && m_open.back().isTallied && ++m_tallied > m_tally.mostItems) {
            fault = m_tally.refusal;
            return false;
        }
        m_pending.emplace_back().content.emplace<Content>(content);
        return true;
    }

    bool open(bool isObject) {
        if (m_open.size() == maxJsonDepth) {
            fault = fmt::format("{}the JSON is nested deeper than the limit of {}", placeOf(2), maxJsonDepth);
            return false;
        }
        const bool isListUnderKey = !isObject && !m_open.empty() && m_open.back().isObject;
        const bool isTallied = isListUnderKey && std::ranges::count(m_tally.listKeys, keyAt(m_pending.size() - 1)) > 0;
        m_open.push_back({m_pending.size(), isObject, isTallied});
        return true;
    }

    bool close(auto whole) {
        m_pending.erase(m_pending.begin() + m_open.back().firstPending, m_pending.end());
        m_open.pop_back();
        return add(whole);
    }

    std::pmr::polymorphic_allocator<> m_items;
    const JsonTally& m_tally;
    bool m_isPlain;
    std::size_t m_tallied = 0;
    std::vector<Open> m_open;
    std::vector<JsonValue> m_pending; ///< The items of all that is open. An object's are keys and values in turn.
};

} // namespace

Result<> JsonTree::parse(std::string_view text, const JsonTally& tally) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    if (text.empty()) {
        return fail("the file is empty");
    }
    // The library unescapes texts where they stand, and looks ahead by up to a block.
    constexpr std::size_t blockBytes = 16;
    m_texts.reserve(text.size() + blockBytes);
    m_texts.assign(text).append(blockBytes, '\0');
    rapidjson::InsituStringStream stream(m_texts.data());

    using namespace rapidjson;
    TreeBuilder builder(m_items, tally,
                        text.find('\\') == std::string_view::npos &&
                            QByteArrayView(text.begin(), text.end()).isValidUtf8());
    const ParseResult parsed =
        Reader().Parse < kParseInsituFlag | kParseCommentsFlag | kParseNumbersAsStringsFlag > (stream, builder);
    if (!builder.fault.empty()) {
        return fail("{}", builder.fault);
    }
    if (parsed.IsError()) {
        return fail("{}", syntaxFault(text, parsed.Offset(), builder.cause.value_or(parsed.Code())));
    }
    // The library takes a zero byte for the end.
    if (stream.Tell() < text.size()) {
        return fail("{}", syntaxFault(text, stream.Tell(), kParseErrorDocumentRootNotSingular));
    }
    m_root = builder.root();
    return {};
}

} // namespace chicane
