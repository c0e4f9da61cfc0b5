#include "widgets/dialogs/type_dialog.h"

#include "widgets/document/wording.h"
#include "widgets/inspector/inspector_fields.h"
#include "widgets/inspector/type_fields.h"
#include "widgets/shell/art_pictures.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QShortcut>

namespace chicane {
namespace {

/// "coin", or else "coin-2".
std::string freeName(const std::string& stem, const std::function<bool(const std::string&)>& isTaken) {
    std::string name = stem;
    for (int number = 2; isTaken(name); ++number) {
        name = fmt::format("{}-{}", stem, number);
    }
    return name;
}

QLabel* headingOf(const QString& text) {
    auto* heading = new QLabel(text);
    heading->setProperty("heading", true);
    return heading;
}

} // namespace

TypeDialog::TypeDialog(Document& document, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_types(new QListWidget),
      m_properties(new QListWidget),
      m_typeForm(new FieldForm(
          document, [this] { return current() == nullptr ? Fields{} : typeFields(m_document.baked(), *current()); })),
      m_propertyForm(new FieldForm(document,
                                   [this] {
                                       const int row = m_properties->currentRow();
                                       return current() == nullptr || row < 0 ||
                                                      row >= std::ssize(current()->properties)
                                                  ? Fields{}
                                                  : propertySpecFields(m_document.baked(), *current(), row);
                                   })),
      m_message(new QLabel) {
    setObjectName("typeDialog");
    setWindowTitle("Object Types");
    resize(820, 480);
    m_message->setObjectName("typeMessage");
    m_message->setTextFormat(Qt::PlainText);
    m_message->setWordWrap(true);

    auto* columns = new QHBoxLayout;
    columns->addLayout(makeTypeColumn(), 4);
    columns->addWidget(m_typeForm, 6);
    columns->addLayout(makePropertyColumn(), 6);
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_message, 1);
    addButton(foot, "closeTypes", "Close", [this] { close(); });
    auto* all = new QVBoxLayout(this);
    all->addLayout(columns, 1);
    all->addLayout(foot);

    connect(m_types, &QListWidget::currentTextChanged, this, [this](const QString& name) {
        showType(name.toStdString());
        Q_EMIT typeChosen(m_current);
    });
    connect(m_properties, &QListWidget::currentRowChanged, this, &TypeDialog::refresh);
    for (const FieldForm* form : {m_typeForm, m_propertyForm}) {
        connect(form, &FieldForm::typingDone, this, [this] { setFocus(); });
    }
    connect(&document, &Document::trackChanged, this, &TypeDialog::followTrack);
    connect(&document, &Document::refused, this, [this](const QString& reason) {
        m_message->setText(reason.left(1).toUpper() + reason.mid(1));
        m_message->setStyleSheet("color: #ff8080");
    });
    connect(new QShortcut(QKeySequence::Undo, this), &QShortcut::activated, &document.history(), &QUndoStack::undo);
    connect(new QShortcut(QKeySequence::Redo, this), &QShortcut::activated, &document.history(), &QUndoStack::redo);
}

QPushButton* TypeDialog::addButton(QBoxLayout* row, const char* name, const QString& text,
                                   const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    row->addWidget(button);
    connect(button, &QPushButton::clicked, this, run);
    return button;
}

QBoxLayout* TypeDialog::makeTypeColumn() {
    m_types->setObjectName("types");
    m_types->setIconSize({22, 22});
    auto* buttons = new QHBoxLayout;
    addButton(buttons, "newType", "New", [this] { addType(plainType()); });
    addButton(buttons, "copyType", "Copy", [this] { addType(*current()); });
    m_delete = addButton(buttons, "deleteType", "Delete", [this] {
        const std::size_t before = countOfType(m_document.track(), m_current);
        const std::string name = m_current;
        if (m_document.applyChange("Delete Type", removalOfType(m_document.baked(), *current())) &&
            countOfType(m_document.track(), name) < before) {
            m_message->setText("Its " + counted(before, "object") + " went with it. Undo brings all back.");
        }
    });
    auto* column = new QVBoxLayout;
    column->addWidget(m_types, 1);
    column->addLayout(buttons);
    return column;
}

QBoxLayout* TypeDialog::makePropertyColumn() {
    m_properties->setObjectName("typeProperties");
    auto* buttons = new QHBoxLayout;
    addButton(buttons, "addProperty", "Add a Property", [this] { addProperty(); });
    m_removeProperty = addButton(buttons, "removeProperty", "Remove", [this] { removeProperty(); });
    auto* column = new QVBoxLayout;
    column->setContentsMargins(0, 6, 0, 0);
    column->addWidget(headingOf("Properties"));
    column->addWidget(m_properties, 3);
    column->addLayout(buttons);
    column->addWidget(m_propertyForm, 4);
    return column;
}

const KnownType* TypeDialog::current() const {
    return m_document.baked().types->named(m_current);
}

TypeSpec TypeDialog::plainType() {
    return withEffect({{"new-type"}, ObjectIcon::Coin}, ObjectEffect::Pickup);
}

void TypeDialog::showType(const std::string& name) {
    if (std::exchange(m_current, name) != name) {
        const QSignalBlocker quiet(m_properties);
        m_properties->clear();
    }
    refresh();
}

void TypeDialog::followTrack() {
    if (!isVisible()) {
        return;
    }
    // A type that has gone as another has come was renamed.
    const KnownTypes& types = *m_document.baked().types;
    const auto fresh =
        std::ranges::find_if(types, [&](const auto& entry) { return m_listed && !m_listed->contains(entry.first); });
    if (fresh != types.end()) {
        m_current = fresh->first;
        Q_EMIT typeChosen(m_current);
    }
    refresh();
}

void TypeDialog::refresh() {
    m_listed = m_document.baked().types;
    m_current = current() == nullptr ? m_listed->begin()->first : m_current;
    const KnownType& type = *current();
    {
        const QSignalBlocker quietTypes(m_types);
        const QSignalBlocker quietProperties(m_properties);
        QStringList shown;
        for (int row = 0; row < m_types->count(); ++row) {
            shown.push_back(m_types->item(row)->text());
        }
        const std::vector<const KnownType*> ordered = inPaletteOrder(*m_listed);
        // Its items stay if they can, since one of them may be under a press.
        if (!std::ranges::equal(ordered, shown, {}, [](const KnownType* each) { return textOf(each->name); })) {
            m_types->clear();
            std::ranges::for_each(ordered, [&](const KnownType* each) { m_types->addItem(textOf(each->name)); });
        }
        for (int row = 0; row < m_types->count(); ++row) {
            m_types->item(row)->setIcon(thumbnailOf(*ordered[row], m_document.assets()));
        }
        m_types->setCurrentRow(static_cast<int>(std::ranges::find(ordered, &type) - ordered.begin()));

        const int count = static_cast<int>(type.properties.size());
        while (m_properties->count() != count) {
            m_properties->count() < count ? m_properties->addItem("") : delete m_properties->takeItem(count);
        }
        for (int row = 0; row < count; ++row) {
            const PropertySpec& property = type.properties[row];
            m_properties->item(row)->setText(
                QString("%1  (%2)").arg(textOf(property.name), textOf(nameOf(property.type))));
        }
        m_properties->setCurrentRow(std::min(std::max(m_properties->currentRow(), 0), count - 1));
    }
    m_delete->setEnabled(type.home != TypeHome::BuiltIn);
    m_removeProperty->setEnabled(m_properties->currentRow() >= std::ssize(propertiesOf(type.effect)));
    m_message->setStyleSheet({});
    m_message->setText("The track has " + counted(countOfType(m_document.track(), m_current), "object") +
                       " of this type. Changes take effect at once, and can be undone.");
    m_typeForm->refresh();
    m_propertyForm->refresh();
}

void TypeDialog::focusField(const FieldForm& form, const QString& label) {
    if (auto* line = form.widget()->findChild<QLineEdit*>(label)) {
        line->setFocus();
        line->selectAll();
    }
}

void TypeDialog::addType(TypeSpec like) {
    const auto types = m_document.baked().types;
    like.name = freeName(like.name, [&](const std::string& name) { return types->contains(name); });
    if (m_document.applyChange("Add Type", changeOfType(m_document.track(), *types, {{}, like}))) {
        showType(like.name);
        focusField(*m_typeForm, "Type name");
    }
}

void TypeDialog::addProperty() {
    TypeChange change{*current(), *current()};
    change.after.properties.push_back(
        {freeName("value", [&](const std::string& name) { return change.before.findProperty(name) != nullptr; }),
         PropertyType::Integer});
    if (m_document.applyChange("Add Property", changeOfType(m_document.track(), *m_listed, change))) {
        m_properties->setCurrentRow(m_properties->count() - 1);
        focusField(*m_propertyForm, "Property name");
    }
}

void TypeDialog::removeProperty() {
    TypeChange change{*current(), *current()};
    const auto property = change.after.properties.begin() + m_properties->currentRow();
    change.after.unknownOfProperties.erase(property->name);
    change.after.properties.erase(property);
    m_document.applyChange("Remove Property", changeOfType(m_document.track(), *m_listed, change));
}

} // namespace chicane
