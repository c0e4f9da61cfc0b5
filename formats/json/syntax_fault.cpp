#include "formats/json/syntax_fault.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include <algorithm>

namespace chicane {
namespace {

using namespace rapidjson;

/// What people do by hand, which the grammar's view of it would not make plain. Empty if it is none of those.
std::string_view usualSlip(std::string_view text, std::size_t offset, std::string_view line, ParseErrorCode code) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view rest = text.substr(offset);
    const std::size_t lastMark = before.find_last_not_of(" \t\r\n");
    if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>")) {
        return "this is a merge conflict marker; settle the conflict first";
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return "the file is UTF-16; save it as UTF-8";
    }
    if (code == kParseErrorStringInvalidEncoding) {
        return "a letter here is in another encoding; save the file as UTF-8";
    }
    if (rest.empty()) {
        return "the file ends before its JSON does";
    }
    if (rest.starts_with('\\')) {
        return "a backslash stands alone in a text; in a path, write / instead";
    }
    if ((rest.starts_with('}') || rest.starts_with(']')) && lastMark != before.npos && before[lastMark] == ',') {
        return "the last item has a comma after it; remove that";
    }
    if (rest.starts_with("“") || rest.starts_with("”") || rest.starts_with("\u00A0")) {
        return "it has curly quotes or a no-break space, as a word processor writes; use plain ones";
    }
    return {};
}

std::string_view causeOf(ParseErrorCode code) {
    switch (code) {
    case kParseErrorDocumentRootNotSingular:
        return "more follows the end of the JSON";
    case kParseErrorObjectMissName:
        return "expected a key in double quotes";
    case kParseErrorObjectMissColon:
        return "expected a colon after the key";
    case kParseErrorObjectMissCommaOrCurlyBracket:
        return "expected a comma or }";
    case kParseErrorArrayMissCommaOrSquareBracket:
        return "expected a comma or ]";
    case kParseErrorStringEscapeInvalid:
    case kParseErrorStringMissQuotationMark:
        return "a text lacks its closing quote, or holds a tab or another control character";
    case kParseErrorNumberTooBig:
        return "the number is too big or too small to be stored";
    case kParseErrorNumberMissFraction:
    case kParseErrorNumberMissExponent:
        return "a number lacks its last digits";
    default:
        return "expected a number, a text in double quotes, a list, an object, true or false";
    }
}

/// Some of the line round the fault, on one line of printable letters.
std::string excerptOf(std::string_view line, std::size_t column) {
    constexpr std::size_t reach = 20;
    const std::string_view near = line.substr(std::min(line.size(), column - std::min(column, reach)), 2 * reach);
    return QString::fromUtf8(QByteArrayView(near)).remove(QRegularExpression(R"(\p{Cc})")).simplified().toStdString();
}

} // namespace

std::string syntaxFault(std::string_view text, std::size_t offset, ParseErrorCode code) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t lineStart = before.rfind('\n') + 1;
    const std::string_view line = text.substr(lineStart, text.find('\n', lineStart) - lineStart);
    const auto number = std::ranges::count(before, '\n') + 1;
    if (const std::string_view slip = usualSlip(text, before.size(), line, code); !slip.empty()) {
        return fmt::format("line {}: {}", number, slip);
    }
    const std::string excerpt = excerptOf(line, before.size() - lineStart);
    return fmt::format("line {}: {}{}", number, causeOf(code), excerpt.empty() ? "" : ", near: " + excerpt);
}

} // namespace chicane
