#pragma once

#include "core/model/basics/comments.h"

#include <deque>
#include <string_view>

namespace chicane {

/// Where the values and the comments of a JSON text are. The text must be valid, and must outlive this.
class JsonOutline {
public:
    /// From a byte up to another.
    struct Range {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    struct Value {
        Range range; ///< With its key, if it has one.
        std::size_t valueBegin = 0;
        std::string_view quotedKey;
        const Value* parent = nullptr;
        std::vector<const Value*> parts;
    };

    struct Comment {
        Range range;
        const Value* parent = nullptr;
        std::size_t partsBefore = 0;
    };

    explicit JsonOutline(std::string_view text);

    /// Its one part is the root.
    const Value& document() const { return m_values.front(); }
    const std::vector<Comment>& comments() const { return m_comments; }
    /// The step to one of a value's parts.
    CommentStep stepTo(const Value& parent, std::size_t part) const;
    bool isBracketed(const Value& value) const;

private:
    std::string_view textOf(const Value& value) const;
    std::optional<std::array<int, 3>> rowOf(const Value& value) const;

    std::string_view m_text;
    std::deque<Value> m_values;
    std::vector<Comment> m_comments;
};

} // namespace chicane
