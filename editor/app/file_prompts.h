// The questions that opening and saving can raise. Each returns whether to go on.
#pragma once

#include "app/effect_file.h"

class QWidget;

namespace rparticle::editor {

void show_failure(QWidget& parent, const QString& what, const QString& why);

/// Asks for a file that may be written, with one of the filter's extensions. Empty if the user thinks better of it.
std::filesystem::path ask_where_to_write(QWidget& parent, const QString& title, const std::filesystem::path& suggested,
                                         const QString& filter);

/// Text that is not JSON can be mended in a dialog.
bool open_effect(QWidget& parent, EffectFile& file, const std::filesystem::path& path);
bool save_effect(QWidget& parent, const Session& session, EffectFile& file, bool asks_for_name);
/// Before the effect is closed.
bool settle_unsaved(QWidget& parent, const Session& session, EffectFile& file);

void recover_work(QWidget& parent, EffectFile& file, const UnsavedWork& work);
void discard_work(QWidget& parent, const UnsavedWork& work);

/// The newest first. Only those that still exist are listed.
QStringList recent_files();
/// Where a dialog for an effect's file starts.
std::filesystem::path usual_folder(const Session& session, const EffectFile& file);

}  // namespace rparticle::editor
