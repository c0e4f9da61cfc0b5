#include "widgets/dialogs/picture_dialog.h"

#include "widgets/viewport/scene_renderer.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace chicane {

PictureDialog::PictureDialog(std::vector<Source> sources, QWidget* parent)
    : QDialog(parent),
      m_sources(std::move(sources)),
      m_camera(new QComboBox),
      m_width(new QSpinBox),
      m_height(new QSpinBox),
      m_preview(new QLabel) {
    setWindowTitle("Save a Picture");
    m_preview->setFixedSize(560, 360);
    m_preview->setAlignment(Qt::AlignCenter);
    m_camera->setObjectName("camera");
    for (const Source& source : m_sources) {
        m_camera->addItem(source.name);
    }
    auto* form = new QFormLayout;
    form->addRow("Camera", m_camera);
    for (const auto& [box, label, pixels] : {std::tuple(m_width, "Width", 1920), {m_height, "Height", 1080}}) {
        box->setObjectName(label);
        box->setRange(16, SceneRenderer::largestSide);
        box->setValue(pixels);
        box->setSuffix(" pixels");
        box->setKeyboardTracking(false);
        form->addRow(label, box);
        connect(box, &QSpinBox::valueChanged, this, &PictureDialog::preview);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Save…", QDialogButtonBox::AcceptRole)->setObjectName("save");
    auto* side = new QVBoxLayout;
    side->addLayout(form);
    side->addStretch();
    side->addWidget(buttons);
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(m_preview);
    layout->addLayout(side);
    connect(m_camera, &QComboBox::currentIndexChanged, this, &PictureDialog::preview);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    preview();
}

QSize PictureDialog::pixels() const {
    return {m_width->value(), m_height->value()};
}

void PictureDialog::preview() {
    const QSize small = pixels().scaled(m_preview->size(), Qt::KeepAspectRatio).expandedTo({1, 1});
    m_preview->setPixmap(QPixmap::fromImage(m_sources[m_camera->currentIndex()].take(small)));
}

QImage PictureDialog::takePicture() const {
    return m_sources[m_camera->currentIndex()].take(pixels());
}

} // namespace chicane
