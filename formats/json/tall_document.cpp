#include "formats/json/tall_document.h"

namespace chicane {

void TallDocument::separateMembers() {
    m_text.append(m_text.back() == '{' ? "" : ",");
}

void TallDocument::add(const JsonText::Members& members) {
    if (members.empty()) {
        return;
    }
    const JsonText object = JsonText::tallObject(members);
    std::string_view lines = object.text();
    lines.remove_prefix(std::string_view("{").size());
    lines.remove_suffix(std::string_view("\n}").size());
    separateMembers();
    m_text.append(lines);
}

void TallDocument::beginList(std::string_view key) {
    separateMembers();
    m_text.append("\n  ").append(JsonText(key).text()).append(": [");
}

void TallDocument::endList() {
    m_text.append(m_text.back() == '[' ? "]" : "\n  ]");
}

std::string TallDocument::finish() && {
    return std::move(m_text.append("\n}\n"));
}

} // namespace chicane
