#pragma once

#include "widgets/inspector/field_form.h"

#include <QDialog>

class QBoxLayout;
class QLabel;
class QListWidget;
class QPushButton;

namespace chicane {

/// The type editor. Each change takes effect at once, as a step of the history, so the map can be worked on beside it.
class TypeDialog final : public QDialog {
    Q_OBJECT

public:
    TypeDialog(Document& document, QWidget* parent);

    void showType(const std::string& name);
    /// Makes a new type, and puts the keyboard in its name.
    void addType(TypeSpec like);
    /// What New starts from.
    static TypeSpec plainType();

Q_SIGNALS:
    /// Another type has been chosen, made or renamed.
    void typeChosen(const std::string& name);

private:
    const KnownType* current() const;
    QPushButton* addButton(QBoxLayout* row, const char* name, const QString& text, const std::function<void()>& run);
    QBoxLayout* makeTypeColumn();
    QBoxLayout* makePropertyColumn();
    void followTrack();
    void refresh();
    void addProperty();
    void removeProperty();
    static void focusField(const FieldForm& form, const QString& label);

    Document& m_document;
    std::shared_ptr<const KnownTypes> m_listed;
    std::string m_current;
    QListWidget* m_types;
    QListWidget* m_properties;
    FieldForm* m_typeForm;
    FieldForm* m_propertyForm;
    QLabel* m_message;
    QPushButton* m_delete = nullptr;
    QPushButton* m_removeProperty = nullptr;
};

} // namespace chicane
