package mode13.dos.host;

/** The extended error codes, with the class, suggested action and locus that AH=59h reports. */
public enum DosError {
  NONE(0, 0, 0, 0, "No error"),
  INVALID_FUNCTION(1, 7, 4, 1, "Invalid function"),
  FILE_NOT_FOUND(2, 8, 3, 2, "File not found"),
  PATH_NOT_FOUND(3, 8, 3, 2, "Path not found"),
  TOO_MANY_OPEN_FILES(4, 1, 4, 1, "Too many open files"),
  ACCESS_DENIED(5, 3, 3, 2, "Access denied"),
  INVALID_HANDLE(6, 7, 4, 1, "Invalid handle"),
  ARENA_TRASHED(7, 7, 5, 5, "Memory control blocks destroyed"),
  NOT_ENOUGH_MEMORY(8, 1, 4, 5, "Insufficient memory"),
  INVALID_BLOCK(9, 7, 4, 5, "Invalid memory block address"),
  BAD_ENVIRONMENT(10, 7, 4, 5, "Invalid environment"),
  BAD_FORMAT(11, 9, 3, 1, "Invalid format"),
  INVALID_ACCESS(12, 7, 4, 1, "Invalid access code"),
  INVALID_DRIVE(15, 8, 3, 2, "Invalid drive specification"),
  CURRENT_DIRECTORY(16, 3, 3, 2, "Attempt to remove current directory"),
  NOT_SAME_DEVICE(17, 13, 3, 2, "Not same device"),
  NO_MORE_FILES(18, 8, 3, 2, "No more files"),

  NOT_READY(21, 5, 7, 2, "Not ready"),
  GENERAL_FAILURE(31, 13, 4, 1, "General failure"),

  FILE_EXISTS(80, 12, 3, 2, "File exists");

  public final int code;
  public final int errorClass;
  public final int action;
  public final int locus;
  public final String message;

  DosError(int code, int errorClass, int action, int locus, String message) {
    this.code = code;
    this.errorClass = errorClass;
    this.action = action;
    this.locus = locus;
    this.message = message;
  }

  public static DosError withCode(int code) {
    for (DosError error : values()) {
      if (error.code == code) {
        return error;
      }
    }
    return GENERAL_FAILURE;
  }

  /** Whether DOS asks INT 24h what to do about it. */
  public boolean isCritical() {
    return this == NOT_READY || this == GENERAL_FAILURE;
  }
}
