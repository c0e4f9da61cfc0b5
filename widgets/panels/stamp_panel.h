#pragma once

#include "widgets/files/stamp_shelf.h"

#include <QListWidget>

namespace chicane {

/// A thumbnail of each stamp on the shelf. Choosing one takes it up.
class StampPanel final : public QListWidget {
    Q_OBJECT

public:
    StampPanel(Document& document, StampShelf& shelf);

protected:
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void refill();

    Document& m_document;
    StampShelf& m_shelf;
    bool m_isStale = true;
};

} // namespace chicane
