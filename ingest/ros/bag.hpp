#pragma once

#include <filesystem>
#include <string_view>

#include "ingest/core/read_context.hpp"
#include "ingest/ros/container.hpp"

namespace placegraph {
namespace ros {
bool HasDetections(const Topic& topic);
}  // namespace ros

// Such as walk.mcap, walk.bag.active or walk_0.db3.zstd.
bool IsNamedAsBag(const std::filesystem::path& file);

// By the file's first bytes. A compressed file must be named as a bag too.
bool IsBag(const std::filesystem::path& file);
bool StartsBag(std::string_view start);

// What ROS's tools leave beside a bag: walk.orig.bag, or a .zstd file's unpacked copy.
bool IsCopyOfBag(const std::filesystem::path& file);

// rosbag2's metadata.yaml, which says nothing that its files do not.
bool DescribesBag(const std::filesystem::path& file);

// Each message of the topic is a record, and its number stands for the line.
void ReadBag(ReadContext& context);

}  // namespace placegraph
