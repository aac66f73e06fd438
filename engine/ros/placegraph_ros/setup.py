from setuptools import setup  # type: ignore[import-untyped, unused-ignore]

NAME = "placegraph_ros"

setup(
    name=NAME,
    version="0.2.0",
    packages=[NAME],
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
        (f"share/{NAME}/config", ["config/place.yaml"]),
        (f"share/{NAME}/launch", ["launch/place.launch.xml"]),
    ],
    entry_points={"console_scripts": [f"place = {NAME}.node:main"]},
)
