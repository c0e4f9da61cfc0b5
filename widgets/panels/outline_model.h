#pragma once

#include "widgets/document/document.h"

#include <QAbstractItemModel>
#include <QIcon>

namespace chicane {

/// A row for each category, with its objects under it.
class OutlineModel final : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { NameColumn, ShownColumn, LockedColumn, ColumnCount };

    explicit OutlineModel(const Document& document);

    /// Catches up with the document. The model is reset only if objects have come, gone or been renamed.
    void refresh();
    /// From the next refresh on, it lists only the objects that have each word in their name, type, id or properties.
    void setSearch(const QString& words) { m_words = words.split(' ', Qt::SkipEmptyParts); }
    bool isSearching() const { return !m_words.isEmpty(); }
    static Category categoryOf(const QModelIndex& index);
    /// Nothing for a category's own row.
    std::optional<ObjectRef> objectAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Row {
        std::string id;
        std::string name;
        std::string type;

        bool operator==(const Row&) const = default;
    };

    using Rows = std::array<std::vector<Row>, allCategories.size()>;

    Rows currentRows() const;
    QVariant categoryData(Category category, int column, int role) const;

    const Document& m_document;
    Rows m_rows;
    QStringList m_words;
    std::map<QString, QIcon> m_icons;
};

} // namespace chicane
