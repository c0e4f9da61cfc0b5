#pragma once

#include <QDialog>

#include <functional>

class QComboBox;
class QLabel;
class QSpinBox;

namespace chicane {

/// Chooses a camera and a size, beside a preview of the picture.
class PictureDialog final : public QDialog {
public:
    struct Source {
        QString name;
        std::function<QImage(const QSize&)> take;
    };

    PictureDialog(std::vector<Source> sources, QWidget* parent);

    /// At its full size.
    QImage takePicture() const;

private:
    QSize pixels() const;
    void preview();

    std::vector<Source> m_sources;
    QComboBox* m_camera;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QLabel* m_preview;
};

} // namespace chicane
