# A JDK 25 with its sources, which are a corpus, and with ct.sym. Tests read $JDK25.
is_jdk25() {
  grep -qs '^JAVA_VERSION="25' "$1/release" && [ -f "$1/lib/src.zip" ] && [ -f "$1/lib/ct.sym" ]
}

for home in "${JDK25:-}" "${JAVA_HOME:-}" /usr/lib/jvm/* "$tools/jdk25/lib/jvm"; do
  is_jdk25 "$home" && break
done
is_jdk25 "$home" || conda_install jdk25 openjdk=25
export JDK25=$home
