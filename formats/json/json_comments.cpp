#include "formats/json/json_comments.h"

#include "formats/json/json_outline.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace chicane {
namespace {

using OutlineValue = JsonOutline::Value;

/// Reads each step once, however many comments lie beyond it.
class StepIndex {
public:
    explicit StepIndex(const JsonOutline& outline) : m_outline(outline) {}

    std::vector<CommentStep> pathTo(const OutlineValue& value) {
        if (value.parent->parent == nullptr) {
            return {};
        }
        const auto& siblings = value.parent->parts;
        const auto own = std::ranges::lower_bound(siblings, value.range.begin, {},
                                                  [](const OutlineValue* each) { return each->range.begin; });
        std::vector<CommentStep> path = pathTo(*value.parent);
        path.push_back(partsOf(*value.parent).steps[own - siblings.begin()]);
        return path;
    }

    /// Null if the value has no such part.
    const OutlineValue* follow(const OutlineValue& value, const CommentStep& step) {
        const Parts& parts = partsOf(value);
        if (step.row) {
            // The row that holds the cell now, or else the next one.
            auto row = parts.byStep.upper_bound(step);
            const auto isOnItsLine = [&](const CommentStep& other) {
                return other.row && (*other.row)[0] == (*step.row)[0] && (*other.row)[1] == (*step.row)[1];
            };
            if (row != parts.byStep.begin() && (row == parts.byStep.end() || isOnItsLine(std::prev(row)->first))) {
                --row;
            }
            return row == parts.byStep.end() ? nullptr : row->second;
        }
        auto same = parts.byStep.find(step);
        if (same == parts.byStep.end() && !step.name.empty()) {
            same = parts.byStep.lower_bound({step.name});
        }
        if (same != parts.byStep.end() && same->first.name == step.name) {
            return same->second;
        }
        return step.index >= 0 && step.index < std::ssize(value.parts) ? value.parts[step.index] : nullptr;
    }

private:
    struct Parts {
        std::vector<CommentStep> steps;
        std::map<CommentStep, const OutlineValue*> byStep;
    };

    const Parts& partsOf(const OutlineValue& value) {
        Parts& parts = m_parts[&value];
        for (std::size_t part = parts.steps.size(); part < value.parts.size(); ++part) {
            parts.steps.push_back(m_outline.stepTo(value, part));
            parts.byStep.emplace(parts.steps.back(), value.parts[part]);
        }
        return parts;
    }

    const JsonOutline& m_outline;
    std::map<const OutlineValue*, Parts> m_parts;
};

using Anchor = std::pair<const OutlineValue*, CommentSide>;

/// A comment stands by what comes before it on its line, if it ends the line or the item, and else by what follows.
Anchor anchorOf(std::string_view text, const JsonOutline::Comment& comment, std::size_t lineBegin) {
    const std::size_t after = text.find_first_not_of(" \t\r", comment.range.end);
    const char following = after < text.size() ? text[after] : '\n';
    const bool endsLine = following == '\n' || following == '/';
    const OutlineValue& parent = *comment.parent;
    const bool isInDocument = parent.parent == nullptr;
    const OutlineValue* previous = comment.partsBefore > 0 ? parent.parts[comment.partsBefore - 1] : nullptr;
    const OutlineValue* next = comment.partsBefore < parent.parts.size() ? parent.parts[comment.partsBefore] : nullptr;
    if (next != nullptr && next->range.begin < comment.range.begin) {
        return {next, CommentSide::Before};
    }
    if (previous != nullptr && previous->range.end > lineBegin && (endsLine || next == nullptr || following == ',')) {
        return {previous, CommentSide::After};
    }
    if (previous == nullptr && !isInDocument && parent.valueBegin >= lineBegin && endsLine) {
        return {&parent, CommentSide::Opening};
    }
    if (next != nullptr) {
        return {next, CommentSide::Before};
    }
    return isInDocument ? Anchor{previous, CommentSide::After} : Anchor{&parent, CommentSide::Closing};
}

/// Nothing if it went with its item.
std::optional<Anchor> findAnchor(const JsonOutline& outline, StepIndex& index, const CommentPlace& place) {
    Anchor anchor{outline.document().parts.front(), place.side};
    for (auto step = place.path.begin(); step != place.path.end(); ++step) {
        const OutlineValue* part = index.follow(*anchor.first, *step);
        if (part == nullptr && std::any_of(step, place.path.end(), std::mem_fn(&CommentStep::isNamedItem))) {
            return std::nullopt;
        }
        if (part == nullptr) {
            anchor.second = CommentSide::Closing;
            break;
        }
        anchor.first = part;
    }
    if (anchor.second != CommentSide::Before && !outline.isBracketed(*anchor.first)) {
        anchor.second = CommentSide::After;
    }
    return anchor;
}

struct Insertion {
    std::size_t at = 0;
    CommentSide side = CommentSide::Before;
    std::string text;
};

std::size_t offsetOf(std::string_view text, const OutlineValue& value, CommentSide side) {
    if (side == CommentSide::Closing) {
        return text.find_last_not_of(" \n", value.range.end - 2) + 1;
    }
    if (side == CommentSide::Opening) {
        return value.valueBegin + 1;
    }
    return side == CommentSide::Before ? value.range.begin : value.range.end;
}

/// A line break, and the indentation of the line that holds this place.
std::string lineBreakAt(std::string_view text, std::size_t at) {
    const std::size_t lineBegin = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    return '\n' + std::string(text.find_first_not_of(' ', lineBegin) - lineBegin, ' ');
}

/// A comment on part of a line breaks the line if it must, so that it is read back as standing by the same thing.
Insertion insertionFor(std::string_view text, const Anchor& anchor, const std::vector<std::string>& comments) {
    const auto& [value, side] = anchor;
    std::size_t at = offsetOf(text, *value, side);
    const std::string sameDepth = lineBreakAt(text, value->range.begin);
    const std::string deeper = sameDepth + "  ";
    const auto joined = [&](std::string_view separator) { return fmt::to_string(fmt::join(comments, separator)); };
    const bool fitsInLine =
        comments.size() == 1 && comments[0].starts_with("/*") && comments[0].find('\n') == std::string::npos;
    const auto restOfLine = [&] {
        return text[at] == '\n' ? "" : deeper.substr(0, deeper.size() - (text[at] == ' ' ? 1 : 0));
    };
    if (side == CommentSide::Before) {
        if (at == 0 || text.substr(0, at).ends_with(sameDepth)) {
            return {at, side, joined(sameDepth) + sameDepth};
        }
        if (fitsInLine) {
            return {at, side, comments[0] + ' '};
        }
        at -= text[at - 1] == ' ' ? 1 : 0;
        return {at, side, deeper + joined(deeper) + restOfLine()};
    }
    if (side == CommentSide::Closing) {
        return {at, side, deeper + joined(deeper) + (text[at] == '\n' ? "" : sameDepth)};
    }
    if (side == CommentSide::After && value->parent->parent == nullptr) {
        return {at, side, '\n' + joined("\n")};
    }
    if (side == CommentSide::After && text[at] == ',' && (!fitsInLine || text[at + 1] == '\n')) {
        ++at;
    }
    const bool hasLineComment = std::ranges::any_of(comments.begin(), comments.end() - 1,
                                                    [](const std::string& each) { return each.starts_with("//"); });
    return {at, side,
            ' ' + joined(hasLineComment ? deeper : " ") +
                (fitsInLine && side == CommentSide::After ? "" : restOfLine())};
}

} // namespace

Comments commentsIn(std::string_view json) {
    Comments comments;
    if (json.find("//") == std::string_view::npos && json.find("/*") == std::string_view::npos) {
        return comments;
    }
    const JsonOutline outline(json);
    StepIndex index(outline);
    std::size_t lineBegin = 0;
    std::size_t searched = 0;
    for (const JsonOutline::Comment& comment : outline.comments()) {
        const auto [begin, end] = comment.range;
        if (const std::size_t found = json.substr(searched, begin - searched).rfind('\n'); found != std::string::npos) {
            lineBegin = searched + found + 1;
        }
        searched = begin;
        const auto [value, side] = anchorOf(json, comment, lineBegin);
        std::string text(json.substr(begin, end - begin));
        std::erase(text, '\r');
        comments[{index.pathTo(*value), side}].push_back(std::move(text));
    }
    return comments;
}

std::string withComments(std::string json, const Comments& comments) {
    if (comments.empty()) {
        return json;
    }
    const JsonOutline outline(json);
    StepIndex index(outline);
    std::map<Anchor, std::vector<std::string>> anchored;
    for (const auto& [place, texts] : comments) {
        if (const std::optional<Anchor> anchor = findAnchor(outline, index, place); anchor && !texts.empty()) {
            std::ranges::copy(texts, std::back_inserter(anchored[*anchor]));
        }
    }
    std::vector<Insertion> insertions;
    insertions.reserve(anchored.size());
    for (const auto& [anchor, texts] : anchored) {
        insertions.push_back(insertionFor(json, anchor, texts));
    }
    std::ranges::sort(insertions, {}, [](const Insertion& each) { return std::tie(each.at, each.side, each.text); });
    std::string commented;
    std::size_t copied = 0;
    for (const Insertion& insertion : insertions) {
        commented.append(json, copied, insertion.at - copied).append(insertion.text);
        copied = insertion.at;
    }
    return commented.append(json, copied);
}

} // namespace chicane
