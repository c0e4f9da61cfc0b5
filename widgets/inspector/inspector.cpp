#include "widgets/inspector/inspector.h"

#include "widgets/inspector/inspector_fields.h"

#include <QApplication>

namespace chicane {

Inspector::Inspector(Document& document) : FieldForm(document, [this, &document] { return fieldsFor(document); }) {
    setObjectName("inspector");
    connect(&document, &Document::trackChanged, this, &Inspector::refresh);
    connect(&document, &Document::selectionChanged, this, &Inspector::refresh);
    connect(&document, &Document::saved, this, &Inspector::refresh);
    connect(&document, &Document::shownChanged, this, [this] {
        // A check that ends in the background must not wipe what is being typed.
        if (!isAncestorOf(QApplication::focusWidget())) {
            refresh();
        }
    });
    refresh();
}

void Inspector::showArt(const std::optional<ArtRef>& art) {
    if (art != m_art && isAncestorOf(QApplication::focusWidget())) {
        // What was being typed belongs to the entry that is shown now.
        Q_EMIT typingDone();
    }
    m_art = art;
    refresh();
}

Fields Inspector::fieldsFor(const Document& document) const {
    const Fields art = m_art && document.selection().objects.empty() ? artFields(document.baked(), *m_art) : Fields{};
    return art.empty() ? fieldsOf(document.shown(), document.selection(), document.name()) : art;
}

} // namespace chicane
