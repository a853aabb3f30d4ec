// Three mistakes: a name used before its declaration, an ambiguous call, and a wrong type.
class Mistakes {
    static void pair(int first, long second) {}

    static void pair(long first, int second) {}

    static String count() {
        int twice = once * 2;
        int once = 1;
        pair(once, twice);
        return twice;
    }
}
