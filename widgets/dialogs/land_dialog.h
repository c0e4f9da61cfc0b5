#pragma once

#include "widgets/document/document.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QHBoxLayout;
class QLabel;
class QPushButton;

namespace chicane {

/// Replaces a track's terrain: some settings, beside a plan of the land that they give under the track's roads.
class LandDialog : public QDialog {
    Q_OBJECT

public:
    /// It needs nothing of the dialog, so it can run as a job.
    std::function<Result<Track>(const Track&)> edit() const;

protected:
    static constexpr int previewPixels = 380;
    using Maker = std::function<Result<Terrain>(const MapSize&)>;

    LandDialog(const Document& document, const QString& verb, QWidget* parent);

    /// What the settings make, on a map of any size.
    virtual Maker maker() const = 0;
    virtual MapSize mapSize() const { return m_document.track().size(); }

    const Document& document() const { return m_document; }
    QHBoxLayout& columns() const { return *m_columns; }
    QFormLayout& form() const { return *m_form; }
    void suggestTheme(std::string_view name);
    void refresh();

private:
    const Document& m_document;
    QHBoxLayout* m_columns;
    QFormLayout* m_form;
    QComboBox* m_theme;
    QCheckBox* m_laysRoads;
    QLabel* m_preview;
    QLabel* m_summary;
    QPushButton* m_accept = nullptr;
};

} // namespace chicane
