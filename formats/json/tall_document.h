#pragma once

#include "formats/json/json_text.h"

namespace chicane {

/// What JsonText::tallObject lays out, written straight into one text: a full map's rows are too large to copy.
class TallDocument {
public:
    explicit TallDocument(std::size_t expectedBytes) { m_text.reserve(expectedBytes); }

    void add(const JsonText::Members& members);

    /// A member that is a tall list.
    void beginList(std::string_view key);
    /// The item's JSON is to be appended to the result, on one line.
    std::string& beginItem() { return m_text.append(m_text.back() == '[' ? "\n    " : ",\n    "); }
    void endList();

    std::string finish() &&;

private:
    void separateMembers();

    std::string m_text = "{";
};

} // namespace chicane
