#include "widgets/panels/outline_model.h"

#include "core/model/titles.h"
#include "core/model/typed_values.h"
#include "widgets/document/wording.h"
#include "widgets/shell/theme.h"

#include <unordered_map>

namespace chicane {
namespace {

/// An object's index holds its category's row, and a category's holds this.
constexpr quintptr topLevel = 0xFF;

template <typename Object>
bool hasAllWords(const Object& object, const QStringList& words) {
    if (words.isEmpty()) {
        return true;
    }
    std::string text = fmt::format("{} {} {}", object.tags.name, nounFor(object), object.id);
    for (const auto& [name, value] : object.tags.properties) {
        text += fmt::format(" {}={}", name, textOfValue(value));
    }
    return std::ranges::all_of(
        words, [all = textOf(text)](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

template <typename Object>
std::string rowNameOf(const Object& object) {
    if constexpr (std::is_same_v<Object, PlacedMarker>) {
        return object.tags.name.empty() ? labelOf(object.kind).toStdString() : object.tags.name;
    }
    return object.tags.name;
}

} // namespace

OutlineModel::OutlineModel(const Document& document) : m_document(document) {
    for (const char* name : {"shown", "hidden", "locked", "unlocked"}) {
        m_icons[name] = iconNamed(name);
    }
    for (const std::string_view name : namesOf(Category{})) {
        m_icons[textOf(name)] = iconNamed(textOf(name));
    }
}

OutlineModel::Rows OutlineModel::currentRows() const {
    Rows rows;
    forEachObject(m_document.track(), [&]<typename Object>(const Object& object) {
        if (hasAllWords(object, m_words)) {
            rows[static_cast<std::size_t>(object.category)].push_back(
                {object.id, rowNameOf(object), Typed<Object> ? nounFor(object) : ""});
        }
    });
    std::unordered_map<std::string_view, std::size_t> places;
    for (const std::string& id : m_document.baked().waypointIds) {
        places.emplace(id, places.size());
    }
    // Waypoints in the order that they are driven, and all else by name, with the unnamed last.
    for (std::vector<Row>& list : rows) {
        std::ranges::stable_sort(list, {}, [&](const Row& row) {
            const auto place = places.find(row.id);
            return std::tuple(place == places.end() ? places.size() : place->second, row.name.empty(),
                              std::string_view(row.name), std::string_view(row.type));
        });
    }
    return rows;
}

void OutlineModel::refresh() {
    if (Rows rows = currentRows(); rows != m_rows) {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    }
    Q_EMIT dataChanged(index(0, 0), index(allCategories.size() - 1, ColumnCount - 1));
}

Category OutlineModel::categoryOf(const QModelIndex& index) {
    return static_cast<Category>(index.internalId() == topLevel ? index.row() : index.internalId());
}

std::optional<ObjectRef> OutlineModel::objectAt(const QModelIndex& index) const {
    if (index.internalId() == topLevel) {
        return std::nullopt;
    }
    return ObjectRef{categoryOf(index), m_rows[index.internalId()][index.row()].id};
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, parent.isValid() ? parent.row() : topLevel)
                                         : QModelIndex{};
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
    return !child.isValid() || child.internalId() == topLevel ? QModelIndex{}
                                                              : index(static_cast<int>(child.internalId()), 0);
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return allCategories.size();
    }
    return parent.internalId() == topLevel && parent.column() == 0 ? static_cast<int>(m_rows[parent.row()].size()) : 0;
}

QVariant OutlineModel::categoryData(Category category, int column, int role) const {
    const bool hidden = m_document.visibility().hidden.has(category);
    const bool locked = m_document.visibility().locked.has(category);
    const std::size_t count = category == Category::Tile ? m_document.track().tiles.count()
                                                         : m_rows[static_cast<std::size_t>(category)].size();
    if (role == Qt::DisplayRole && column == NameColumn) {
        return QString("%1s (%2)").arg(labelOf(category)).arg(count);
    }
    if (role == Qt::DecorationRole) {
        const std::array<QString, ColumnCount> icons{textOf(nameOf(category)), hidden ? "hidden" : "shown",
                                                     locked ? "locked" : "unlocked"};
        return m_icons.at(icons[column]);
    }
    if (role == Qt::ToolTipRole) {
        const std::array<QString, ColumnCount> tips{"Click to select them all", hidden ? "Show" : "Hide",
                                                    locked ? "Unlock" : "Lock"};
        return tips[column];
    }
    return {};
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    if (index.internalId() == topLevel) {
        return categoryData(categoryOf(index), index.column(), role);
    }
    const Row& row = m_rows[index.internalId()][index.row()];
    if (role == Qt::DisplayRole && index.column() == NameColumn) {
        return row.name.empty() ? (row.type.empty() ? labelOf(categoryOf(index)) : textOf(row.type).simplified()) +
                                      ' ' + QString::number(index.row() + 1)
                                : textOf(row.name).simplified();
    }
    if (role == Qt::ToolTipRole) {
        return literalTip("Id: " + textOf(row.id));
    }
    if (role == Qt::ForegroundRole && row.name.empty()) {
        return QColor(160, 168, 182);
    }
    return {};
}

} // namespace chicane
