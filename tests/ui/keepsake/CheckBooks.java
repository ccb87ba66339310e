import com.adobe.epubcheck.tool.EpubChecker;

/** Runs EPUBCheck on each of several books. Its own command takes one, and spends most of its time starting. */
class CheckBooks {
    public static void main(String[] books) {
        int faults = 0;
        for (String book : books) {
            faults += new EpubChecker().run(new String[] {"--failonwarnings", book});
        }
        System.exit(faults);
    }
}
