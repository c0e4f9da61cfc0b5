#pragma once

#include "widgets/inspector/field_form.h"

#include <QDialog>

class QBoxLayout;
class QLabel;
class QListWidget;
class QPushButton;

namespace chicane {

/// Edits a list of named entries, each of which has a list of parts: object types with their properties, or road styles
/// with their bands. Each change takes effect at once, as a step of the history, so the map can be worked on beside it.
class CatalogueDialog : public QDialog {
    Q_OBJECT

public:
    void showEntry(const std::string& name);
    /// Makes a new entry, or a copy of the one that is shown, and puts the keyboard in its name.
    void addEntry(bool isCopy);

Q_SIGNALS:
    /// Another entry has been chosen, made or renamed.
    void entryChosen(const std::string& name);

protected:
    /// Capitalised, as "Type", "Property" and "Properties". They also name its controls.
    struct Words {
        QString entry;
        QString part;
        QString parts;
    };

    CatalogueDialog(Document& document, Words words, QWidget* parent);

    Document& document() const { return m_document; }
    /// One of `names()` whenever a function below is called.
    const std::string& currentName() const { return m_current; }
    /// "coin", or else "coin-2".
    static std::string freeName(const std::string& stem, const std::function<bool(const std::string&)>& isTaken);

    /// There is always at least one.
    virtual std::vector<std::string> names() const = 0;
    virtual QIcon iconOf(const std::string& name) const = 0;
    virtual QStringList partLabels() const = 0;
    virtual Fields entryFields() const = 0;
    virtual Fields partFields(std::size_t part) const = 0;
    virtual bool isBuiltIn() const = 0;
    virtual bool canRemovePart(std::size_t /*part*/) const { return true; }
    /// What the track has of it: "3 objects of this type".
    virtual QString uses() const = 0;

    virtual Result<Change> addition(bool isCopy) const = 0;
    virtual Result<Change> deletion() const = 0;
    /// What a deletion would take with it, as a sentence, if anything.
    virtual QString lossOnDeletion() const { return {}; }
    virtual Result<Change> additionOfPart() const = 0;
    virtual Result<Change> removalOfPart(std::size_t part) const = 0;

private:
    QPushButton* addButton(QBoxLayout* row, const QString& name, const QString& text, const std::function<void()>& run);
    QBoxLayout* makeEntryColumn();
    QBoxLayout* makePartColumn();
    bool hasCurrent() const { return !m_current.empty() && std::ranges::count(names(), m_current) > 0; }
    void followTrack();
    void refresh();
    void listParts();
    static void focusField(const FieldForm& form, const QString& label);

    Document& m_document;
    Words m_words;
    std::vector<std::string> m_listed;
    std::string m_current;
    QListWidget* m_entries;
    QListWidget* m_parts;
    FieldForm* m_entryForm;
    FieldForm* m_partForm;
    QLabel* m_message;
    QPushButton* m_delete = nullptr;
    QPushButton* m_removePart = nullptr;
};

} // namespace chicane
