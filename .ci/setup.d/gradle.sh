# Gradle, for the tests of sync. Only its launcher goes on PATH, since the package has a JDK of its own.
conda_install gradle gradle=9.3
mkdir -p "$tools/gradle/launcher"
ln -sf "$tools/gradle/bin/gradle" "$tools/gradle/launcher/gradle"
export PATH=$PATH:$tools/gradle/launcher
