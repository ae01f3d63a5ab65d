#include "live/file_watch.h"

#include <fstream>

#include "audience.h"

namespace rparticle::test {
namespace {

namespace fs = std::filesystem;

class Watching : public testing::Test {
protected:
    Watching() {
        fs::create_directories(folder);
        QObject::connect(&watch, &FileWatch::changed, [this] { ++changes_; });
    }

    static void write(const fs::path& path, const std::string& text) { std::ofstream(path) << text; }

    bool is_noticed() {
        return handle_events_until([&] { return changes_ > 0; }) && std::exchange(changes_, 0) == 1;
    }

    [[nodiscard]] bool stays_quiet() const {
        handle_events_for(250);
        return changes_ == 0;
    }

    const fs::path folder = scratch_folder() / testing::UnitTest::GetInstance()->current_test_info()->name();
    const fs::path file = folder / "effect.rparticle";
    FileWatch watch;

private:
    int changes_ = 0;
};

TEST_F(Watching, SurvivesEveryWayOfSaving) {
    write(file, "first");
    watch.watch({file});
    for (int round = 0; round < 2; ++round) {
        write(file, "in place");
        EXPECT_TRUE(is_noticed());
        write(folder / "new", "as long.");
        fs::last_write_time(folder / "new", fs::last_write_time(file));
        fs::rename(folder / "new", file);
        EXPECT_TRUE(is_noticed());
        fs::rename(file, folder / "backup");
        write(file, "after a backup");
        EXPECT_TRUE(is_noticed());
        fs::remove(file);
        EXPECT_TRUE(is_noticed());
        write(file, "again");
        EXPECT_TRUE(is_noticed());
    }
    EXPECT_TRUE(stays_quiet());
}

TEST_F(Watching, FindsAFileInFoldersThatComeAndGo) {
    const fs::path deep = folder / "a/b/paint.png";
    watch.watch({deep});
    for (int round = 0; round < 2; ++round) {
        fs::create_directories(deep.parent_path());
        EXPECT_TRUE(stays_quiet());
        write(deep, "paint");
        EXPECT_TRUE(is_noticed());
        fs::remove_all(folder / "a");
        EXPECT_TRUE(is_noticed());
    }
}

TEST_F(Watching, IgnoresOtherFilesAndKeepsAChangeThroughANewList) {
    const fs::path other = folder / "other";
    watch.watch({file, other});
    write(file, "text");
    watch.watch({file});
    EXPECT_TRUE(is_noticed());
    write(other, "text");
    EXPECT_TRUE(stays_quiet());
}

}  // namespace
}  // namespace rparticle::test
