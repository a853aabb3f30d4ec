# Maven, with a repository of real libraries to build against offline, and Lombok with a JDK that it runs on.
apt_install maven openjdk-17-jdk-headless libmaven-compiler-plugin-java libmaven-resources-plugin-java \
  junit4 junit5 libguava-java libjackson2-databind-java libhttpclient-java libslf4j-java liblombok-java
for home in /usr/lib/jvm/java-17-openjdk-*; do export JDK17=$home; done
