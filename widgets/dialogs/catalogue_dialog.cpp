#include "widgets/dialogs/catalogue_dialog.h"

#include "widgets/document/wording.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QShortcut>

namespace chicane {

CatalogueDialog::CatalogueDialog(Document& document, Words words, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_words(std::move(words)),
      m_entries(new QListWidget),
      m_parts(new QListWidget),
      m_entryForm(new FieldForm(document, [this] { return hasCurrent() ? entryFields() : Fields{}; })),
      m_partForm(new FieldForm(document,
                               [this] {
                                   const int row = m_parts->currentRow();
                                   return hasCurrent() && row >= 0 && row < partLabels().size() ? partFields(row)
                                                                                                : Fields{};
                               })),
      m_message(new QLabel) {
    setObjectName(m_words.entry.toLower() + "Dialog");
    resize(820, 500);
    m_message->setObjectName(m_words.entry.toLower() + "Message");
    m_message->setTextFormat(Qt::PlainText);
    m_message->setWordWrap(true);

    auto* columns = new QHBoxLayout;
    columns->addLayout(makeEntryColumn(), 4);
    columns->addWidget(m_entryForm, 6);
    columns->addLayout(makePartColumn(), 6);
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_message, 1);
    addButton(foot, "close" + m_words.entry + "s", "Close", [this] { close(); });
    auto* all = new QVBoxLayout(this);
    all->addLayout(columns, 1);
    all->addLayout(foot);

    connect(m_entries, &QListWidget::currentTextChanged, this, [this](const QString& name) {
        showEntry(name.toStdString());
        Q_EMIT entryChosen(m_current);
    });
    connect(m_parts, &QListWidget::currentRowChanged, this, &CatalogueDialog::refresh);
    for (const FieldForm* form : {m_entryForm, m_partForm}) {
        connect(form, &FieldForm::typingDone, this, [this] { setFocus(); });
    }
    connect(&document, &Document::trackChanged, this, &CatalogueDialog::followTrack);
    connect(&document, &Document::refused, this, [this](const QString& reason) {
        m_message->setText(reason.left(1).toUpper() + reason.mid(1));
        m_message->setStyleSheet("color: #ff8080");
    });
    connect(new QShortcut(QKeySequence::Undo, this), &QShortcut::activated, &document.history(), &QUndoStack::undo);
    connect(new QShortcut(QKeySequence::Redo, this), &QShortcut::activated, &document.history(), &QUndoStack::redo);
}

std::string CatalogueDialog::freeName(const std::string& stem, const std::function<bool(const std::string&)>& isTaken) {
    std::string name = stem;
    for (int number = 2; isTaken(name); ++number) {
        name = fmt::format("{}-{}", stem, number);
    }
    return name;
}

QPushButton* CatalogueDialog::addButton(QBoxLayout* row, const QString& name, const QString& text,
                                        const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    row->addWidget(button);
    connect(button, &QPushButton::clicked, this, run);
    return button;
}

QBoxLayout* CatalogueDialog::makeEntryColumn() {
    m_entries->setObjectName(m_words.entry.toLower() + "s");
    m_entries->setIconSize({22, 22});
    auto* buttons = new QHBoxLayout;
    addButton(buttons, "new" + m_words.entry, "New", [this] { addEntry(false); });
    addButton(buttons, "copy" + m_words.entry, "Copy", [this] { addEntry(true); });
    m_delete = addButton(buttons, "delete" + m_words.entry, "Delete", [this] {
        const QString loss = lossOnDeletion();
        const std::string name = m_current;
        if (m_document.applyChange("Delete " + m_words.entry, deletion()) && !loss.isEmpty() && m_current != name) {
            m_message->setText(loss + " Undo brings all back.");
        }
    });
    auto* column = new QVBoxLayout;
    column->addWidget(m_entries, 1);
    column->addLayout(buttons);
    return column;
}

QBoxLayout* CatalogueDialog::makePartColumn() {
    m_parts->setObjectName(m_words.entry.toLower() + m_words.parts);
    auto* buttons = new QHBoxLayout;
    addButton(buttons, "add" + m_words.part, "Add a " + m_words.part, [this] {
        if (m_document.applyChange("Add " + m_words.part, additionOfPart())) {
            m_parts->setCurrentRow(m_parts->count() - 1);
            focusField(*m_partForm, m_words.part + " name");
        }
    });
    m_removePart = addButton(buttons, "remove" + m_words.part, "Remove", [this] {
        m_document.applyChange("Remove " + m_words.part, removalOfPart(m_parts->currentRow()));
    });
    auto* heading = new QLabel(m_words.parts);
    heading->setProperty("heading", true);
    auto* column = new QVBoxLayout;
    column->setContentsMargins(0, 6, 0, 0);
    column->addWidget(heading);
    column->addWidget(m_parts, 2);
    column->addLayout(buttons);
    column->addWidget(m_partForm, 5);
    return column;
}

void CatalogueDialog::showEntry(const std::string& name) {
    if (std::exchange(m_current, name) != name) {
        const QSignalBlocker quiet(m_parts);
        m_parts->clear();
    }
    refresh();
}

void CatalogueDialog::addEntry(bool isCopy) {
    if (m_document.applyChange("Add " + m_words.entry, addition(isCopy))) {
        focusField(*m_entryForm, m_words.entry + " name");
    }
}

void CatalogueDialog::followTrack() {
    if (!isVisible()) {
        return;
    }
    // One that has come is new, or was renamed.
    const std::vector<std::string> present = names();
    const auto fresh =
        std::ranges::find_if(present, [&](const std::string& name) { return std::ranges::count(m_listed, name) == 0; });
    if (fresh != present.end() && !m_listed.empty()) {
        m_current = *fresh;
        Q_EMIT entryChosen(m_current);
    }
    refresh();
}

void CatalogueDialog::listParts() {
    const QStringList labels = partLabels();
    // The choice follows a part that has changed its place.
    const qsizetype moved = m_parts->currentItem() == nullptr ? -1 : labels.indexOf(m_parts->currentItem()->text());
    const int count = static_cast<int>(labels.size());
    while (m_parts->count() != count) {
        m_parts->count() < count ? m_parts->addItem("") : delete m_parts->takeItem(count);
    }
    for (int row = 0; row < count; ++row) {
        m_parts->item(row)->setText(labels[row]);
    }
    m_parts->setCurrentRow(moved >= 0 ? static_cast<int>(moved)
                                      : std::min(std::max(m_parts->currentRow(), 0), count - 1));
}

void CatalogueDialog::refresh() {
    {
        const QSignalBlocker quietEntries(m_entries);
        const QSignalBlocker quietParts(m_parts);
        // Its items stay if they can, since one of them may be under a press.
        if (const std::vector<std::string> before = std::exchange(m_listed, names()); before != m_listed) {
            m_entries->clear();
            std::ranges::for_each(m_listed, [&](const std::string& name) { m_entries->addItem(textOf(name)); });
        }
        m_current = hasCurrent() ? m_current : m_listed.front();
        for (int row = 0; row < m_entries->count(); ++row) {
            m_entries->item(row)->setIcon(iconOf(m_listed[row]));
        }
        m_entries->setCurrentRow(static_cast<int>(std::ranges::find(m_listed, m_current) - m_listed.begin()));
        listParts();
    }
    m_delete->setEnabled(!isBuiltIn());
    m_removePart->setEnabled(m_parts->currentRow() >= 0 && canRemovePart(m_parts->currentRow()));
    m_message->setStyleSheet({});
    m_message->setText("The track has " + uses() + ". Changes take effect at once, and can be undone.");
    m_entryForm->refresh();
    m_partForm->refresh();
}

void CatalogueDialog::focusField(const FieldForm& form, const QString& label) {
    if (auto* line = form.widget()->findChild<QLineEdit*>(label)) {
        line->setFocus();
        line->selectAll();
    }
}

} // namespace chicane
