<?xml version="1.0" encoding="utf-8"?>
<!-- A portal's six-sided rim, with the morning beyond it. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="96dp" android:height="96dp" android:viewportWidth="96" android:viewportHeight="96">
  <path android:fillColor="#1b1733" android:pathData="M0,0H96V96H0Z" />
  <path android:fillColor="#ffc978" android:strokeColor="#7fe3ff" android:strokeWidth="6"
      android:pathData="M48,14L77,31V65L48,82L19,65V31Z" />
</vector>
