#pragma once

#include "widgets/document/document.h"

class QWidget;

namespace chicane {

/// New, Open and Save, with the questions and error messages that go with them.
class FileCommands {
public:
    FileCommands(Document& document, QWidget& window) : m_document(document), m_window(window) {}

    void newTrack();
    void generate();
    void chooseAndOpen();
    void open(const QString& path);
    /// These return whether the track was saved.
    bool save();
    bool saveAs();
    /// Offers to save unsaved changes. Returns whether the track may now be closed.
    bool mayDiscard();

private:
    bool succeeded(const QString& title, const Result<>& result);
    QString folder() const;

    Document& m_document;
    QWidget& m_window;
};

} // namespace chicane
